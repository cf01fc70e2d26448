#version 150

// From a composite signal back to colour, through filters of 84 taps.

#moj_import <ingot:neighbours.glsl>
#moj_import <ingot:composite_video.glsl>

float low_pass(float megahertz, float tap) {
    float cycles = megahertz * line_microseconds / (4.0 * InSize.x);
    return tap == 0.0 ? 2.0 * cycles : sin(radians(360.0) * cycles * tap) / (radians(180.0) * tap);
}

void main() {
    const mat3 to_rgb = mat3(1.0, 0.956, 0.621, 1.0, -0.272, -0.647, 1.0, -1.106, 1.703);
    vec3 yiq = vec3(0.0);
    for (float first = -41.0; first < 42.0; first += 4.0) {
        vec4 signals = near(vec2(0.25 * first, 0.0)) * signal_range + signal_low;
        for (int i = 0; i < 4; ++i) {
            float tap = first + float(i);
            float phase = carrier_phase(texCoord + vec2(0.25 * tap * oneTexel.x, 0.0));
            float notch = low_pass(carrier_megahertz + 2.0, tap) - low_pass(carrier_megahertz - 2.0, tap);
            float hamming = 0.54 + 0.46 * cos(radians(360.0) / 83.0 * tap);
            yiq += signals[i] * hamming * vec3(low_pass(6.0, tap) - notch,
                                               2.0 * cos(phase) * low_pass(1.2, tap),
                                               2.0 * sin(phase) * low_pass(0.6, tap));
        }
    }
    fragColor = vec4(yiq * to_rgb, 1.0);
}
