#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:post_triangle.glsl>
#moj_import <ingot:rotscale.glsl>

LOCATION(0) out vec2 texCoord;
LOCATION(1) out vec2 scaledCoord;

void main() {
    texCoord = place_vertex();
    scaledCoord = rotate_and_scale(texCoord);
}
