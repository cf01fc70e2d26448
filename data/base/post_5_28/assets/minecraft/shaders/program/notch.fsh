#version 150

// Dithers to 8 bits a pixel, at half the resolution.

uniform sampler2D DiffuseSampler;
uniform sampler2D DitherSampler;
uniform vec2 InSize;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    const vec3 steps = vec3(8.0, 8.0, 4.0);
    vec2 cell = floor(texCoord * InSize * 0.5);
    vec3 color = texture(DiffuseSampler, (cell * 2.0 + 0.5) / InSize).rgb;
    color += texture(DitherSampler, (cell + 0.125) * 0.25).rgb / (1.5 * steps);
    fragColor = vec4(floor(color * steps) / steps, 1.0);
}
