#version 150

#moj_import <ingot:post_quad.glsl>

out vec2 texCoord;

void main() {
    // Upside down, at one texel to a pixel.
    vec2 corner = place_vertex();
    texCoord = vec2(corner.x, 1.0 - corner.y) * (OutSize / InSize);
}
