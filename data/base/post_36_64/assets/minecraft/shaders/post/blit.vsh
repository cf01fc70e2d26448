#version 150

#moj_import <ingot:post_quad.glsl>

out vec2 texCoord;

void main() {
    texCoord = place_vertex();
}
