#moj_import <minecraft:fog.glsl>

#define HAS_FOG
#define FOGGED(color, fog) linear_fog(color, vertexDistance, FogStart, FogEnd, fog)
#define FOG_FADE linear_fog_fade(vertexDistance, FogStart, FogEnd)

uniform float FogStart;
uniform float FogEnd;
uniform vec4 FogColor;

in float vertexDistance;
