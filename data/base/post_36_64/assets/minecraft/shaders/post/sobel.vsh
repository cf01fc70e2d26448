#version 150

#moj_import <ingot:post_quad.glsl>

out vec2 texCoord;
out vec2 oneTexel;

void main() {
    texCoord = place_vertex();
    oneTexel = 1.0 / InSize;
}
