#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:projection.glsl>

LOCATION(0) in vec3 Position;

LOCATION(0) out vec4 texProj0;

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    texProj0 = projection_from_position(gl_Position);
#ifdef HAS_FOG
    ingot_measure_fog(Position);
#endif
}
