#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:fog.glsl>

#define HAS_FOG
#define FOGGED(color, fog) apply_fog(color, sphericalVertexDistance, cylindricalVertexDistance, FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, fog)
#define FOG_FADE (1.0 - total_fog_value(sphericalVertexDistance, cylindricalVertexDistance, FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd))
#ifndef FOG_AT
#define FOG_AT 0
#define CYLINDER_AT 1
#endif

#if !defined(OIT_ALPHA_ONLY) || defined(FADES)
LOCATION(FOG_AT) in float sphericalVertexDistance;
LOCATION(CYLINDER_AT) in float cylindricalVertexDistance;
#endif
