#moj_import <minecraft:fog.glsl>

#define HAS_FOG

uniform int FogShape;

out float vertexDistance;

void ingot_measure_fog(vec3 position) {
    vertexDistance = fog_distance(position, FogShape);
}
