#moj_import <minecraft:fog.glsl>

LOCATION(0) in float sphericalVertexDistance;
LOCATION(1) in float cylindricalVertexDistance;

vec4 fogged(vec4 color) {
    return apply_fog(color, sphericalVertexDistance, cylindricalVertexDistance,
                     FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart,
                     FogRenderDistanceEnd, FogColor);
}
