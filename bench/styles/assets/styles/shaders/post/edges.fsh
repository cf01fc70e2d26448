#version 330

#moj_import <styles:common.glsl>

// A neighbourhood filter: Sobel's, over a darkened picture.
float at(float x, float y) {
    return brightness(texture(InSampler, texCoord + vec2(x, y) / InSize).rgb);
}

void main() {
    float across = at(1, -1) + 2.0 * at(1, 0) + at(1, 1) - at(-1, -1) - 2.0 * at(-1, 0) - at(-1, 1);
    float up = at(-1, 1) + 2.0 * at(0, 1) + at(1, 1) - at(-1, -1) - 2.0 * at(0, -1) - at(1, -1);
    fragColor = vec4(texture(InSampler, texCoord).rgb * 0.4 + length(vec2(across, up)), 1.0);
}
