#version 330
#extension GL_ARB_separate_shader_objects : require
// All that lies before the level.
#include <raycaster:cover.glsl>
#include <raycaster:layout.glsl>

void main() { cover(ivec2(MEMORY_SIZE, LEVEL), ivec2(MEMORY_SIZE)); }
