#version 330 core
#include "pool.glsl"

uniform sampler2D Atlas;
in vec2 uv;

void main() {
  if (texture(Atlas, uv).a < pool.alpha_cut) discard;
}
