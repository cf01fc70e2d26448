#version 150

// The darkest of a diamond of 13 texels.

#moj_import <ingot:neighbours.glsl>

void main() {
    vec4 least = near(vec2(0.0));
    for (int i = 0; i < 4; ++i) {
        least = min(least, min(near(sides[i]), near(sides[i] * 2.0)));
        least = min(least, near(sides[i] + sides[(i + 1) % 4]));
    }
    fragColor = vec4(least.rgb, 1.0);
}
