#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:saturation.glsl>

// Each row weighs the input's channels for one channel of the output.
layout(std140) uniform ColorConfig {
    vec3 RedMatrix;
    vec3 GreenMatrix;
    vec3 BlueMatrix;
};

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    vec3 color = texture(InSampler, texCoord).rgb;
    vec3 mixed = vec3(dot(color, RedMatrix), dot(color, GreenMatrix), dot(color, BlueMatrix));
    fragColor = vec4(boost_saturation(mixed, 1.8), 1.0);
}
