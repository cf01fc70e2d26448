#version 330
#extension GL_ARB_separate_shader_objects : require
// The variables, the inventory and the objects.
#include <raycaster:cover.glsl>
#include <raycaster:layout.glsl>

void main() { cover(ivec2(64, RAY_DEPTH), ivec2(MEMORY_SIZE)); }
