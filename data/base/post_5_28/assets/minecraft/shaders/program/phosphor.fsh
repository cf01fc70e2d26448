#version 150

// Lets the last frame fade out.

uniform sampler2D DiffuseSampler;
uniform sampler2D PrevSampler;
uniform vec3 Phosphor;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec3 glow = texture(PrevSampler, texCoord).rgb * Phosphor;
    fragColor = vec4(max(texture(DiffuseSampler, texCoord).rgb, glow), 1.0);
}
