#version 330 core
// One triangle over the screen, at the far plane, with the direction of each pixel.
#include "scene.glsl"

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
  ray = scene.view_forward + scene.view_right * corner.x + scene.view_up * corner.y;
}
