#version 330 core
#include "scene.glsl"
#include "chunk_shading.glsl"
#include "oit.glsl"

in vec2 uv;

void main() {
  vec4 texel = texture(Atlas, uv);
  float alpha = texel.a * opacity;
  if (alpha < pool.alpha_cut) discard;
  write_layer(vec4(shade(texel.rgb) * alpha, alpha), oit_weight(1.0 / gl_FragCoord.w), glow);
}
