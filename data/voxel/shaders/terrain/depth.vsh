#version 330 core
// Depth alone, of faces that have no holes.
#include "scene.glsl"
#include "chunk_vertex.glsl"

void main() { gl_Position = scene.to_clip * vec4(world_position() - scene.camera, 1.0); }
