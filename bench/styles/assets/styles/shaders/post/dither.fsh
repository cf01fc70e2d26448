#version 330

#moj_import <styles:common.glsl>

// Constant tables, integer division and a search for the nearest colour.
const int order[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
const vec3 palette[6] = vec3[](vec3(0.05), vec3(0.2, 0.3, 0.6), vec3(0.7, 0.2, 0.2),
                               vec3(0.3, 0.6, 0.3), vec3(0.9, 0.8, 0.4), vec3(0.95));

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) / 3;
    vec3 color = texelFetch(InSampler, cell * 3, 0).rgb;
    color += (float(order[cell.x % 4 + 4 * (cell.y % 4)]) - 7.5) / 64.0;
    int best = 0;
    for (int i = 1; i < 6; i++) {
        if (distance(color, palette[i]) < distance(color, palette[best])) best = i;
    }
    fragColor = vec4(palette[best], 1.0);
}
