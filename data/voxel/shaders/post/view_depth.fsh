#version 330 core
// The depth of every other pixel, in blocks along the view.
#include "scene.glsl"

uniform sampler2D SceneDepth;

out vec4 out_color;

void main() {
  out_color = vec4(view_depth(texelFetch(SceneDepth, ivec2(gl_FragCoord.xy) * 2, 0).r));
}
