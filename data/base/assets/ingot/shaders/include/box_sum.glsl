// Half the sum of the 2 * radius + 1 texels on a line. The image must be bilinear: each tap falls
// between two texels, apart from the odd one at the end.
vec4 half_box_sum(sampler2D image, vec2 center, vec2 stride, float radius) {
    vec4 sum = vec4(0.0);
    for (float offset = 0.5 - radius; offset < radius; offset += 2.0) {
        sum += texture(image, center + stride * offset);
    }
    return sum + texture(image, center + stride * radius) * 0.5;
}
