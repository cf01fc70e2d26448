#version 330

#moj_import <styles:common.glsl>

// The nearest of nine scattered points, hashed with sines, chooses the texel.
void main() {
    vec2 p = gl_FragCoord.xy / 24.0;
    vec2 nearest = p;
    float least = 9.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3 - 1, i / 3 - 1);
        vec2 site = cell + fract(sin(vec2(dot(cell, vec2(12.7, 3.1)), dot(cell, vec2(2.6, 18.3)))) * 43.5);
        float gap = distance(site, p);
        if (gap < least) {
            least = gap;
            nearest = site;
        }
    }
    fragColor = vec4(texture(InSampler, nearest * 24.0 / OutSize).rgb * (1.0 - 0.4 * least), 1.0);
}
