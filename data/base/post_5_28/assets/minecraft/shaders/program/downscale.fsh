#version 150

// The mean of a square of four texels.

#moj_import <ingot:neighbours.glsl>

void main() {
    vec4 sum = near(vec2(0, 0)) + near(vec2(1, 0)) + near(vec2(0, 1)) + near(vec2(1, 1));
    fragColor = vec4(sum.rgb * 0.25, 1.0);
}
