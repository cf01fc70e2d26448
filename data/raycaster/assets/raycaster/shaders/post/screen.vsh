#version 330
#extension GL_ARB_separate_shader_objects : require
// The whole target.
#include <raycaster:cover.glsl>

void main() { cover(ivec2(1), ivec2(1)); }
