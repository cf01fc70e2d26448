#version 330 core
// The mean of 12 taps on the way to the sun. Two passes, coarse and fine, make 144.
uniform sampler2D Source;

layout(std140) uniform Rays {
  vec2 sun_uv;
  float stride;
} rays;

in vec2 uv;
out vec4 out_color;

void main() {
  vec2 stride = (rays.sun_uv - uv) * rays.stride;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 12; ++i) sum += texture(Source, uv + stride * float(i)).rgb;
  out_color = vec4(sum / 12.0, 1.0);
}
