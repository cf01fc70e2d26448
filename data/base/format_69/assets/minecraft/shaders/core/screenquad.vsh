#version 330

#moj_import <ingot:post_triangle.glsl>

out vec2 texCoord;

void main() {
    texCoord = place_vertex();
}
