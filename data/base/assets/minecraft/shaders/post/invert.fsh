#version 150

layout(std140) uniform InvertConfig {
    float InverseAmount;
};

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec3 color = texture(InSampler, texCoord).rgb;
    fragColor = vec4(mix(color, 1.0 - color, InverseAmount), 1.0);
}
