#version 150

uniform sampler2D DiffuseSampler;
uniform float InverseAmount;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec3 color = texture(DiffuseSampler, texCoord).rgb;
    fragColor = vec4(mix(color, 1.0 - color, InverseAmount), 1.0);
}
