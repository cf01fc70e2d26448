#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:projection.glsl>

LOCATION(0) in vec3 Position;

void project(vec3 position) {
    gl_Position = ProjMat * ModelViewMat * vec4(position, 1.0);
}
