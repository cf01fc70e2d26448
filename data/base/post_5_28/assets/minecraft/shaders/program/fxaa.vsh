#version 150

#moj_import <ingot:post_quad.glsl>

uniform float SubPixelShift;

out vec2 texCoord;
out vec4 posPos;  // The pixel, and a point towards its lower left.

void main() {
    texCoord = place_vertex();
    posPos = vec4(texCoord, texCoord - (0.5 + SubPixelShift) / OutSize);
}
