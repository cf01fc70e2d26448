#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:post_triangle.glsl>

LOCATION(0) out vec2 texCoord;

void main() {
    texCoord = place_vertex();
}
