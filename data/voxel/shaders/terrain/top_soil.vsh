#version 330 core
#include "scene.glsl"
#include "atmosphere.glsl"
#include "chunk_vertex.glsl"
#include "chunk_lighting.glsl"

in vec2 Uv;
in vec2 Uv2;
out vec2 uv;
out vec2 grass_uv;
out vec3 tint;

void main() {
  vec3 position = world_position() - scene.camera;
  gl_Position = project(position);
  light_vertex(position, murk(position, gl_Position) * apply_fog(position));
  uv = Uv * 0.0078125;
  grass_uv = Uv2 * 0.0078125;
  tint = climate_tint();
}
