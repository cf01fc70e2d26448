#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>

LOCATION(1) in vec4 Color;
LOCATION(2) in vec2 UV0;
LOCATION(3) in ivec2 UV2;

LOCATION(COLOR_AT) out vec4 vertexColor;
LOCATION(UV_AT) out vec2 texCoord0;

void main() {
    project(Position);
    measure_fog(Position);
    vertexColor = Color * light_at(UV2);
    texCoord0 = UV0;
}
