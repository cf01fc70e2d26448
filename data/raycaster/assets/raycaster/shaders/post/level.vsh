#version 330
#extension GL_ARB_separate_shader_objects : require
// The state, the census and the level.
#include <raycaster:cover.glsl>
#include <raycaster:layout.glsl>

void main() { cover(ivec2(LEVEL_SIZE, LEVEL + LEVEL_SIZE), ivec2(MEMORY_SIZE)); }
