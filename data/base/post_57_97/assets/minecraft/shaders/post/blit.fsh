#version 150

#moj_import <ingot:dialect.glsl>

layout(std140) uniform BlitConfig {
    vec4 ColorModulate;
};

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = ColorModulate * texture(InSampler, texCoord);
}
