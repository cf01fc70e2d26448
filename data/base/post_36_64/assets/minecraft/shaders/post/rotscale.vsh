#version 150

#moj_import <ingot:post_quad.glsl>
#moj_import <ingot:rotscale.glsl>

out vec2 texCoord;
out vec2 scaledCoord;

void main() {
    texCoord = place_vertex();
    scaledCoord = rotate_and_scale(texCoord);
}
