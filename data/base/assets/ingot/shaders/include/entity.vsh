#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>
#moj_import <minecraft:light.glsl>

uniform sampler2D Sampler1;

LOCATION(1) in vec4 Color;
LOCATION(2) in vec2 UV0;
LOCATION(3) in ivec2 UV1;
LOCATION(4) in ivec2 UV2;
LOCATION(5) in vec3 Normal;

#ifdef PER_FACE_LIGHTING
LOCATION(2) out vec4 vertexPerFaceColorBack;
LOCATION(3) out vec4 vertexPerFaceColorFront;
#else
LOCATION(2) out vec4 vertexColor;
#endif
LOCATION(LIGHT_AT) out vec4 lightMapColor;
LOCATION(OVERLAY_AT) out vec4 overlayColor;
LOCATION(UV_AT) out vec2 texCoord0;

void main() {
    project(Position);
    measure_fog(Position);
#ifdef PER_FACE_LIGHTING
    vec2 facing = minecraft_compute_light(Light0_Direction, Light1_Direction, Normal);
    vertexPerFaceColorBack = minecraft_mix_light_separate(-facing, Color);
    vertexPerFaceColorFront = minecraft_mix_light_separate(facing, Color);
#else
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
#endif
    lightMapColor = light_at(UV2);
    overlayColor = texelFetch(Sampler1, UV1, 0);
    texCoord0 = UV0;
}
