#version 330

#moj_import <styles:common.glsl>

// A local array, sorted by insertion.
void main() {
    float sorted[9];
    for (int i = 0; i < 9; i++) {
        float value = texture(InSampler, texCoord + vec2(i % 3 - 1, i / 3 - 1) / InSize).g;
        int place = i;
        while (place > 0 && sorted[place - 1] > value) {
            sorted[place] = sorted[place - 1];
            place--;
        }
        sorted[place] = value;
    }
    fragColor = vec4(sorted[2], sorted[4], sorted[6], 1.0);
}
