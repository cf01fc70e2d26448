#version 150

#moj_import <ingot:dialect.glsl>

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = texture(InSampler, texCoord);
}
