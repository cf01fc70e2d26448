#version 330 core
#include "scene.glsl"
#include "atmosphere.glsl"
#include "chunk_vertex.glsl"
#include "chunk_lighting.glsl"

in vec2 Uv;
out vec2 uv;

void main() {
  vec3 position = swayed_position();
  gl_Position = project(position);
  light_vertex(position, climate_tint() * murk(position, gl_Position) * apply_fog(position));
  uv = Uv * 0.0078125;
}
