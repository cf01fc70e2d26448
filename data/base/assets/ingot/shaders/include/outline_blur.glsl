#moj_import <ingot:box_sum.glsl>

// Averages the colour of five texels, but lets their alpha pile up, which thickens a thin line.
vec4 outline_blur(sampler2D image, vec2 center, vec2 stride) {
    vec4 sum = half_box_sum(image, center, stride, 2.0);
    return vec4(sum.rgb * 0.4, sum.a);
}
