#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:fog.glsl>

#define HAS_FOG
#ifndef FOG_AT
#define FOG_AT 0
#define CYLINDER_AT 1
#endif

LOCATION(FOG_AT) out float sphericalVertexDistance;
LOCATION(CYLINDER_AT) out float cylindricalVertexDistance;

void ingot_measure_fog(vec3 position) {
    sphericalVertexDistance = fog_spherical_distance(position);
    cylindricalVertexDistance = fog_cylindrical_distance(position);
}
