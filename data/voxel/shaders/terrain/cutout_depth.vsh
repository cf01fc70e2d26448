#version 330 core
// Depth alone, of foliage.
#include "scene.glsl"
#include "chunk_vertex.glsl"

in vec2 Uv;
out vec2 uv;

void main() {
  gl_Position = scene.to_clip * vec4(swayed_position(), 1.0);
  uv = Uv * 0.0078125;
}
