#moj_import <minecraft:fog.glsl>

#define HAS_FOG

uniform int FogShape;
#ifdef IS_IN_VIEW_SPACE
uniform mat3 IViewRotMat;
#endif

out float vertexDistance;

void ingot_measure_fog(vec3 position) {
#ifdef IS_IN_VIEW_SPACE
    position = IViewRotMat * position;
#endif
    vertexDistance = fog_distance(ModelViewMat, position, FogShape);
}
