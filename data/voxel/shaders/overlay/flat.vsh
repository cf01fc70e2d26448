#version 330 core
#include "scene.glsl"

in vec3 Position;
in vec4 Color;
flat out vec4 color;

void main() {
  gl_Position = scene.to_clip * vec4(Position, 1.0);
  color = Color;
}
