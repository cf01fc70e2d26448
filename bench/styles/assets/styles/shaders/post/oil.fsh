#version 330

#moj_import <styles:common.glsl>

// Local arrays and a vector, indexed by what each pixel reads.
void main() {
    int counts[16];
    vec3 sums[16];
    for (int i = 0; i < 16; i++) {
        counts[i] = 0;
        sums[i] = vec3(0.0);
    }
    for (int i = 0; i < 9; i++) {
        vec3 color = texture(InSampler, texCoord + 2.0 * vec2(i % 3 - 1, i / 3 - 1) / InSize).rgb;
        int bin = int(color.g * 15.9);
        counts[bin]++;
        sums[bin] += color;
    }
    int best = 0;
    for (int i = 1; i < 16; i++) {
        if (counts[i] > counts[best]) best = i;
    }
    vec3 color = sums[best] / float(counts[best]);
    color[best % 3] *= 1.1;
    fragColor = vec4(color, 1.0);
}
