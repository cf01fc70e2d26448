#version 330 core
// Tinted grass over untinted soil.
#include "scene.glsl"
#include "chunk_shading.glsl"

in vec2 uv;
in vec2 grass_uv;
in vec3 tint;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_glow;

void main() {
  vec4 soil = texture(Atlas, uv);
  vec4 grass = texture(Atlas, grass_uv);
  if (opacity < pool.alpha_cut) discard;
  out_color = vec4(shade(mix(soil.rgb, grass.rgb * tint, grass.a)), opacity);
  out_glow = vec4(glow, 0.0, 0.0, 1.0);
}
