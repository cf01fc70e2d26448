#version 150

#moj_import <ingot:dialect.glsl>

uniform samplerCube Sampler0;

LOCATION(0) in vec3 texCoord0;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = texture(Sampler0, texCoord0);
}
