#moj_import <ingot:core_vertex.glsl>

LOCATION(1) in vec2 UV0;
LOCATION(2) in vec4 Color;

LOCATION(UV_AT) out vec2 texCoord0;
LOCATION(COLOR_AT) out vec4 vertexColor;

void main() {
    project(Position);
    texCoord0 = UV0;
    vertexColor = Color;
}
