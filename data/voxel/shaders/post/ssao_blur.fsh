#version 330 core
// An 11-tap Gaussian along one axis, which leaves out taps at another depth.
uniform sampler2D Source;
uniform sampler2D Depth;

layout(std140) uniform Blur { vec2 texel; } blur;

in vec2 uv;
out vec4 out_color;

const float weights[6] = float[](0.231613, 0.195779, 0.118235, 0.051008, 0.015715, 0.003456);

void main() {
  float depth = texture(Depth, uv).r;
  float strictness = 20.0 / depth;
  float sum = 0.0;
  float total = 0.0;
  for (int i = -5; i <= 5; ++i) {
    vec2 at = uv + blur.texel * float(i);
    float weight = max(1.0 - abs(texture(Depth, at).r - depth) * strictness, 0.0) * weights[abs(i)];
    sum += texture(Source, at).r * weight;
    total += weight;
  }
  out_color = vec4(vec3(sum / total), 1.0);
}
