#version 330
#extension GL_ARB_separate_shader_objects : require
// Enlarges the canvas to the screen, which also hides the text displays.
#include <raycaster:canvas.glsl>

uniform sampler2D CanvasSampler;

layout(location = 0) out vec4 fragColor;

void main() {
    fragColor = texelFetch(CanvasSampler, ivec2(gl_FragCoord.xy * (1.0 / float(pixel_size()))), 0);
}
