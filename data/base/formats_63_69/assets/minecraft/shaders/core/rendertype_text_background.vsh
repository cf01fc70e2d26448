#version 150

#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>

in vec4 Color;
in ivec2 UV2;

out vec4 vertexColor;

void main() {
    project(Position);
    measure_fog(Position);
    vertexColor = Color * light_at(UV2);
}
