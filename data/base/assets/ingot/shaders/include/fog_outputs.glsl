#moj_import <minecraft:fog.glsl>

LOCATION(0) out float sphericalVertexDistance;
LOCATION(1) out float cylindricalVertexDistance;

void measure_fog(vec3 position) {
    sphericalVertexDistance = fog_spherical_distance(position);
    cylindricalVertexDistance = fog_cylindrical_distance(position);
}
