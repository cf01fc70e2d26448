#version 150

#moj_import <ingot:dialect.glsl>

layout(std140) uniform InvertConfig {
    float InverseAmount;
};

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    vec3 color = texture(InSampler, texCoord).rgb;
    fragColor = vec4(mix(color, 1.0 - color, InverseAmount), 1.0);
}
