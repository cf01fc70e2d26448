uniform sampler2D DiffuseSampler;

in vec2 texCoord;
in vec2 oneTexel;
out vec4 fragColor;

const vec3 luma_weights = vec3(0.3, 0.59, 0.11);
const vec2 sides[4] = vec2[4](vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));

// The texel that many away from this pixel's.
vec4 near(vec2 offset) {
    return texture(DiffuseSampler, texCoord + offset * oneTexel);
}

// Four times this texel, less the four beside it.
vec3 laplacian() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) sum += near(vec2(0.0)).rgb - near(sides[i]).rgb;
    return sum;
}

// How far this texel is from the four that are `reach` steps along and `turn` steps across.
vec3 contrast(float reach, float turn) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        sum += abs(near(vec2(0.0)).rgb - near(sides[i] * reach + sides[(i + 1) % 4] * turn).rgb);
    }
    return sum;
}
