#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:core/transforms.glsl>

LOCATION(0) in vec3 Position;

LOCATION(0) out vec3 texCoord0;

void main() {
    texCoord0 = Position;
    gl_Position = ProjMat * ModelViewMat * vec4(texCoord0, 1.0);
}
