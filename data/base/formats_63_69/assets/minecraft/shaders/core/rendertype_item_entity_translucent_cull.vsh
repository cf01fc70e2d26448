#version 150

#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>
#moj_import <minecraft:light.glsl>

in vec4 Color;
in vec2 UV0;
in ivec2 UV1;
in ivec2 UV2;
in vec3 Normal;

out vec4 vertexColor;
out vec2 texCoord0;
// Only a pack's fragment shader reads these two.
out vec2 texCoord1;
out vec2 texCoord2;

void main() {
    project(Position);
    measure_fog(Position);
    vertexColor =
        minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color) * light_at(UV2);
    texCoord0 = UV0;
    texCoord1 = vec2(UV1);
    texCoord2 = vec2(UV2);
}
