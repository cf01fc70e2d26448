#version 330 core
// The part of the scene that blooms, or that casts rays.
uniform sampler2D Color;
uniform sampler2D Glow;

layout(std140) uniform Extract {
  vec2 by_glow;
  float everywhere;
} extract;

in vec2 uv;
out vec4 out_color;

void main() {
  float share = dot(texture(Glow, uv).rg, extract.by_glow) + extract.everywhere;
  out_color = vec4(texture(Color, uv).rgb * share, 1.0);
}
