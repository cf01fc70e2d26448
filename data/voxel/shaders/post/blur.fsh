#version 330 core
// A 17-tap Gaussian along one axis. Each bilinear read stands for two taps.
uniform sampler2D Source;

layout(std140) uniform Blur { vec2 texel; } blur;

in vec2 uv;
out vec4 out_color;

const float offsets[4] = float[](1.445425, 3.374859, 5.309233, 7.250484);
const float weights[4] = float[](0.255886, 0.126531, 0.035575, 0.005677);

void main() {
  vec3 sum = texture(Source, uv).rgb * 0.152663;
  for (int i = 0; i < 4; ++i) {
    vec2 offset = blur.texel * offsets[i];
    sum += (texture(Source, uv - offset).rgb + texture(Source, uv + offset).rgb) * weights[i];
  }
  out_color = vec4(sum, 1.0);
}
