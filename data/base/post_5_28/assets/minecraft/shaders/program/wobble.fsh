#version 150

// Ripples the picture, and turns its hues once a second.

uniform sampler2D DiffuseSampler;
uniform float Time;
uniform vec2 Frequency;
uniform vec2 WobbleAmount;

in vec2 texCoord;
out vec4 fragColor;

// How far the hue is from that of the highest channel, times the chroma.
float hue_sixths(vec3 color, float high) {
    vec3 leaning = color.gbr - color.brg;
    return color.r == high ? leaning.r : color.g == high ? leaning.g : leaning.b;
}

void main() {
    vec2 phase = texCoord.yx * Frequency + radians(360.0) * Time;
    vec3 color = texture(DiffuseSampler, texCoord + vec2(sin(phase.x), cos(phase.y)) * WobbleAmount).rgb;
    float high = max(color.r, max(color.g, color.b));
    float low = min(color.r, min(color.g, color.b));
    float hue = high > low ? hue_sixths(color, high) / (high - low) : 0.0;
    hue += color.r == high ? 0.0 : color.g == high ? 2.0 : 4.0;

    vec3 from_opposite = abs(mod(hue + 6.0 * Time - vec3(0.0, 2.0, 4.0), 6.0) - 3.0);
    fragColor = vec4(mix(vec3(low), vec3(high), clamp(from_opposite - 1.0, 0.0, 1.0)), 1.0);
}
