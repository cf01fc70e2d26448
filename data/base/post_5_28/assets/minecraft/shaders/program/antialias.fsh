#version 150

// Blurs along a cross.

#moj_import <ingot:neighbours.glsl>

void main() {
    vec3 arms = vec3(0.0);
    for (int i = 0; i < 4; ++i) arms += mix(near(sides[i]).rgb, near(sides[i] * 2.0).rgb, 0.667);
    fragColor = vec4(mix(near(vec2(0.0)).rgb, arms * 0.25, 0.75), 1.0);
}
