// The outputs of the OIT stage.
layout(location = 0) out vec4 out_accum;
layout(location = 1) out vec4 out_reveal;
layout(location = 2) out vec4 out_glow;

// Nearer layers count for more. At 300, two hundred opaque white layers still fit in a half.
float oit_weight(float depth) {
  float squared = depth * depth * 2.5e-5;
  return max(0.03 / (squared * squared + 1e-4), 0.01);
}

// `color` is premultiplied.
void write_layer(vec4 color, float weight, float glow) {
  out_accum = color * (color.a * weight);
  out_reveal = vec4(color.a);
  out_glow = vec4(glow, 0.0, 0.0, color.a);
}
