#version 150

#moj_import <ingot:post_quad.glsl>

uniform vec2 ScreenSize;

out vec2 texCoord;

void main() {
    vec2 corner = place_vertex();
    texCoord = vec2(corner.x, 1.0 - corner.y) * (OutSize / InSize);
    texCoord.y += ScreenSize.y / InSize.y - 1.0;
}
