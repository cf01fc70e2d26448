#version 330

#moj_import <styles:common.glsl>

// Integer hashing: five octaves of value noise.
float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(unit_hash(cell), unit_hash(cell + ivec2(1, 0)), f.x),
               mix(unit_hash(cell + ivec2(0, 1)), unit_hash(cell + 1), f.x), f.y);
}

void main() {
    vec2 p = texCoord * vec2(9.0, 5.0);
    float cover = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        cover += weight * noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.5;
    }
    fragColor = vec4(mix(texture(InSampler, texCoord).rgb, vec3(1.0), cover), 1.0);
}
