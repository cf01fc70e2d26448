#moj_import <ingot:core_vertex.glsl>

LOCATION(1) in vec4 Color;

LOCATION(0) out vec4 vertexColor;

void main() {
    project(Position);
    vertexColor = Color;
}
