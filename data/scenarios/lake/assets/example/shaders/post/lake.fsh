#version 330

// Ridges, pines and a low sun, mirrored in water that ripples with the game's clock.

#moj_import <minecraft:globals.glsl>

in vec2 texCoord;
out vec4 fragColor;

const float SHORE = 0.36;
const vec2 SUN = vec2(0.24, 0.235);

// Integer arithmetic, so that GPUs agree on it too.
float hash(ivec2 cell) {
    uint h = uint(cell.x) * 747796405u + uint(cell.y) * 2891336453u + 12345u;
    h = (h ^ (h >> 15)) * 2246822519u;
    h = (h ^ (h >> 13)) * 3266489917u;
    return float(h >> 8) / 16777216.0;
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), f.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), f.x), f.y);
}

// Straight segments between random heights make sharp peaks.
float ridge(float x, int seed) {
    float height = 0.0;
    float weight = 0.56;
    for (int octave = 0; octave < 5; octave++) {
        int cell = int(floor(x));
        int row = seed * 8 + octave;
        height += weight * mix(hash(ivec2(cell, row)), hash(ivec2(cell + 1, row)), fract(x));
        x = x * 2.1 + 3.7;
        weight *= 0.45;
    }
    return height;
}

vec3 sky(vec2 p) {
    vec3 color = mix(vec3(0.98, 0.72, 0.52), vec3(0.72, 0.48, 0.50), smoothstep(0.08, 0.36, p.y));
    color = mix(color, vec3(0.24, 0.25, 0.40), smoothstep(0.24, 0.68, p.y));

    float from_sun = distance(p, SUN);
    color += vec3(0.40, 0.30, 0.16) * exp(-from_sun * 6.0);

    vec2 streak = vec2(p.x * 2.6 + 9.0, p.y * 24.0 + p.x * 2.0);
    float cloud = 0.7 * noise(streak) + 0.3 * noise(streak * vec2(3.1, 2.3));
    float cover = smoothstep(0.55, 0.85, cloud) * smoothstep(0.24, 0.36, p.y);
    color = mix(color, vec3(0.96, 0.68, 0.58), cover * exp(-from_sun * 1.3));

    return mix(vec3(1.0, 0.97, 0.88), color, smoothstep(0.046, 0.051, from_sun));
}

// How much of the pixel at p the pines of both banks cover.
float pines(vec2 p, float pixel) {
    const float spacing = 0.022;
    float cover = 0.0;
    for (int i = -1; i <= 1; i++) {
        int tree = int(floor(p.x / spacing)) + i;
        float x = (float(tree) + hash(ivec2(tree, 90))) * spacing;
        float bank = smoothstep(0.38, 0.95, abs(x - 0.08));
        float below_top = bank * (0.08 + 0.10 * hash(ivec2(tree, 91))) - p.y;
        float half_width = below_top * (0.13 + 0.07 * fract(below_top * 70.0));
        cover = max(cover, clamp((half_width - abs(p.x - x)) / pixel, 0.0, 1.0));
    }
    return cover;
}

// p.y is the height above the shore.
vec3 land(vec2 p, float pixel) {
    vec3 color = sky(p);
    float valley = 0.55 + 0.85 * smoothstep(0.0, 0.8, abs(p.x - SUN.x));
    vec3 haze = mix(vec3(0.66, 0.47, 0.52), vec3(0.98, 0.70, 0.52), exp(-abs(p.x - SUN.x) * 2.4));
    for (int layer = 0; layer < 4; layer++) {
        float near = float(layer) / 3.0;
        float top = valley * mix(0.25, 0.07, near) * (0.45 + ridge(p.x * (3.4 + near) + 20.0, layer));
        vec3 rock = mix(haze, vec3(0.15, 0.15, 0.24), 0.24 + 0.62 * near);
        rock = mix(rock, haze, 0.40 * smoothstep(0.0, 0.14, top - p.y));
        color = mix(color, rock, clamp((top - p.y) / pixel + 0.5, 0.0, 1.0));
    }
    return mix(color, vec3(0.07, 0.08, 0.12), pines(p, pixel));
}

void main() {
    float pixel = 1.0 / ScreenSize.y;
    float seconds = GameTime * 1200.0;
    vec2 p = vec2((texCoord.x - 0.5) * ScreenSize.x * pixel, texCoord.y - SHORE);

    vec3 color;
    if (p.y >= 0.0) {
        color = land(p, pixel);
    } else {
        float depth = -p.y;
        vec2 surface = vec2(p.x * 2.5, 5.0) / (depth + 0.14);
        float wave = noise(surface + vec2(0.3, 1.5) * seconds) +
                     0.5 * noise(surface * 2.7 - vec2(0.8, 0.0) * seconds) - 0.75;
        color = land(vec2(p.x + wave * depth * 0.08, abs(depth + wave * depth * 0.22)), pixel);
        float murk = (0.12 + depth * 0.85) * (1.0 - smoothstep(0.75, 1.0, color.g));
        color = mix(color * vec3(1.0, 0.94, 0.88), vec3(0.13, 0.17, 0.27), murk);
        color += vec3(0.5, 0.36, 0.2) * smoothstep(0.1, 0.5, wave) * exp(-abs(p.x - SUN.x) * 16.0);
    }
    fragColor = vec4(color, 1.0);
}
