#version 330 core
#include "scene.glsl"
#include "atmosphere.glsl"
#include "clouds.glsl"
#include "oit.glsl"

in vec3 ray;

void main() {
  vec3 direction = normalize(ray);
  vec2 uv = cloud_uv(direction);
  float broad = cloud_density(uv);
  float density = broad - textureLod(CloudNoise, uv * 5.3, 0.0).r * 0.2;
  float alpha = cloud_opacity(direction, density);
  if (alpha < 0.005) discard;
  // Lit where it is thin, and where it thins toward the light.
  float slope = broad - cloud_density(uv + scene.light_direction.xz * 0.012);
  vec3 color = cloud_color(direction, slope * 4.0 - density * 3.0 + 0.95);
  write_layer(vec4(color * alpha, alpha), 0.01, 0.0);
}
