#define HAS_FOG

out float vertexDistance;

void ingot_measure_fog(vec3 position) {
    vertexDistance = length((ModelViewMat * vec4(position, 1.0)).xyz);
}
