#version 330 core
// The weighted mean of the OIT stage's layers, to blend over the scene.
uniform sampler2D Accum;
uniform sampler2D Reveal;

in vec2 uv;
out vec4 out_color;

void main() {
  float reveal = texture(Reveal, uv).r;
  if (reveal == 1.0) discard;
  // A sum that overflowed would give NaN.
  vec4 sum = min(textureLod(Accum, uv, 0.0), 65504.0);
  out_color = vec4(sum.rgb * (1.0 / max(sum.a, 1e-7)), 1.0 - reveal);
}
