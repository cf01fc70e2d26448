#version 330 core
// The sun, the moon and the stars: squares on the celestial sphere.
#include "scene.glsl"

layout(std140) uniform Discs {
  mat4 to_world;
  vec3 color;
  float glow;
} discs;

in vec3 Position;
// From -1 to 1 across the square.
in vec2 UV0;
in vec4 Color;
out vec2 corner;
out vec4 light;

void main() {
  vec4 direction = discs.to_world * vec4(Position, 0.0);
  gl_Position = (scene.to_clip * direction).xyww;
  // Just inside the far plane, so that rounding clips nothing.
  gl_Position.z *= 0.9999;
  corner = UV0;
  light = vec4(discs.color, discs.glow) * (Color.a * clamp(direction.y * 20.0 + 1.0, 0.0, 1.0));
}
