#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <ingot:core/output.glsl>

LOCATION(0) in float vertexDistance;
LOCATION(1) in vec4 vertexColor;

void main() {
    vec4 color = vertexColor;
#ifndef OIT_DEPTH_BOUNDS
    color.a *= 1.0 - linear_fog_value(vertexDistance, 0.0, FogCloudsEnd);
#endif
    ingot_write(color);
}
