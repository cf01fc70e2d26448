#version 330 core
// FXAA, the effects, and grading.
#include "fxaa.glsl"

uniform sampler2D Color;
uniform sampler2D Effects;

layout(std140) uniform Final {
  // Zero turns FXAA off.
  vec2 texel;
  float inverse_gamma;
  float brightness;
  float sepia;
  float contrast;
  float vignette;
} final;

in vec2 uv;
out vec4 out_color;

vec3 grade(vec3 color) {
  if (final.inverse_gamma != 1.0) {
    float most = max(max(color.r, color.g), color.b);
    float lightness = (most + min(min(color.r, color.g), color.b)) * 0.5 + 1e-4;
    color *= pow(lightness, final.inverse_gamma) / lightness;
  }
  color *= final.brightness;
  color = mix(color, vec3(1.2, 1.0, 0.72) * dot(color, vec3(0.299, 0.587, 0.114)), final.sepia);
  color = (color - 0.5) * final.contrast + 0.5;
  float off_centre = dot(uv - 0.5, uv - 0.5) * 2.0;
  return color * (1.0 - off_centre * off_centre * final.vignette);
}

void main() {
  vec2 at = uv;
  if (final.texel.x > 0.0) at += fxaa_shift(uv, final.texel);
  vec4 effects = texture(Effects, uv);
  vec3 color = texture(Color, at).rgb * effects.a;
  // Added as a screen blend, which cannot clip.
  out_color = vec4(grade(mix(color, vec3(1.0), effects.rgb)), 1.0);
}
