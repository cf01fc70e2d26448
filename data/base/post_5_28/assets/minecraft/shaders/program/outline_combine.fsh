#version 150

// Brightens the picture where the outline is white.

uniform sampler2D DiffuseSampler;
uniform sampler2D OutlineSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec3 gain = 1.0 + 0.75 * texture(OutlineSampler, texCoord).rgb;
    fragColor = vec4(texture(DiffuseSampler, texCoord).rgb * gain, 1.0);
}
