#version 330 core
#include "scene.glsl"
#include "atmosphere.glsl"

in vec3 ray;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_glow;

void main() {
  vec3 direction = normalize(ray);
  out_color = vec4(sky_color(direction), 1.0);
  out_glow = vec4(0.0, halo(direction), 0.0, 1.0);
}
