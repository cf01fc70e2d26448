#version 150

#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>

in vec4 Color;
in vec2 UV0;
in ivec2 UV2;

out vec4 vertexColor;
out vec2 texCoord0;

void main() {
    vec3 position = Position + ModelOffset;
    project(position);
    measure_fog(position);
    vertexColor = Color * smooth_light_at(UV2);
    texCoord0 = UV0;
}
