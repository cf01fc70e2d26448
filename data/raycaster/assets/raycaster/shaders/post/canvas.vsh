#version 330
#extension GL_ARB_separate_shader_objects : require
// The part of the canvas that is shown.
#include <raycaster:canvas.glsl>
#include <raycaster:cover.glsl>

void main() { cover(canvas_size(), CANVAS_LIMIT); }
