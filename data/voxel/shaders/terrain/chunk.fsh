#version 330 core
#include "scene.glsl"
#include "chunk_shading.glsl"

in vec2 uv;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_glow;

void main() {
  vec4 texel = texture(Atlas, uv);
  float alpha = texel.a * opacity;
  if (alpha < pool.alpha_cut) discard;
  out_color = vec4(shade(texel.rgb), alpha);
  out_glow = vec4(glow, 0.0, 0.0, 1.0);
}
