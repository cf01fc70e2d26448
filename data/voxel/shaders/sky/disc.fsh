#version 330 core
in vec2 corner;
in vec4 light;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_glow;

void main() {
  float radius = length(corner);
  float corona = max(1.0 - radius, 0.0);
  float disc = clamp((0.3 - radius) * 30.0, 0.0, 1.0);
  out_color = vec4(light.rgb * (disc + corona * corona * 0.3), 0.0);
  out_glow = vec4(light.a * disc, light.a * corona, 0.0, 0.0);
}
