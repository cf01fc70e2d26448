#version 330 core
// Gathers bloom and rays in rgb and SSAO in alpha, so that the final pass enlarges one image.
uniform sampler2D Bloom;
uniform sampler2D Rays;
uniform sampler2D Occlusion;
uniform sampler2D Glow;
uniform sampler2D Reveal;

layout(std140) uniform Effects {
  vec3 ray_color;
  float bloom;
} effects;

in vec2 uv;
out vec4 out_color;

void main() {
  vec3 added = texture(Bloom, uv).rgb * effects.bloom + texture(Rays, uv).rgb * effects.ray_color;
  // What glows, or lies behind something transparent, is occluded less.
  float exposed = texture(Reveal, uv).r * (1.0 - texture(Glow, uv).r);
  out_color = vec4(added, mix(1.0, texture(Occlusion, uv).r, exposed));
}
