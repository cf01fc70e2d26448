#version 150

#moj_import <ingot:post_triangle.glsl>

out vec2 texCoord;

// The game draws a quad. Its fourth vertex falls on the first, which leaves one triangle.
void main() {
    texCoord = place_vertex();
}
