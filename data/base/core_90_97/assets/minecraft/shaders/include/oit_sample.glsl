#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_SAMPLE_GLSL
#define MINECRAFT_OIT_SAMPLE_GLSL

uniform sampler2D Coeff0;
uniform sampler2D Coeff1;

float ingot_bin_absorbance(vec4 coarse, vec4 fine, int bin) {
    vec3 side = vec3((ivec3(bin) >> ivec3(2, 1, 0)) & 1) * 2.0 - 1.0;
    vec3 wavelets = vec3(coarse.y, coarse[2 + (bin >> 2)] * sqrt(2.0), fine[bin >> 1] * 2.0);
    return coarse.x + dot(side, wavelets);
}

// How much light passes the things in front of `depth`, without the one that lies there.
float sampleTransmittance(ivec2 pixel, float depth, float own_transmittance) {
    float in_bins = depth * 7.0;
    vec4 coarse, fine;
    ingot_haar_step(in_bins / 8.0, coarse, fine);
    // The game takes the mean's share at the depth before it is scaled.
    coarse.x = 1.0 - depth;
    float own = toAbsorbance(own_transmittance);
    vec4 stored = texelFetch(Coeff0, pixel, 0);
    if (stored.x == 0.0) return 1.0;
    coarse = stored - coarse * own;
    fine = texelFetch(Coeff1, pixel, 0) - fine * own;

    int bin = clamp(int(in_bins), 0, 7);
    float before = bin > 0 ? ingot_bin_absorbance(coarse, fine, bin - 1) : 0.0;
    float share = in_bins >= 8.0 ? 1.0 : fract(in_bins);
    return toTransmittance(mix(before, ingot_bin_absorbance(coarse, fine, bin), share));
}

#ifdef OIT_ACCUMULATE
// Premultiplied, and dimmed by what is in front.
vec4 sampleColorForAccumulation(vec4 color) {
#ifdef OIT_ADDITIVE
    float cover = 0.0;
#else
    float cover = color.a;
#endif
    float depth = normalizeDepth(gl_FragCoord.z);
    return vec4(color.rgb * color.a, cover)
         * sampleTransmittance(ivec2(gl_FragCoord.xy), depth, 1.0 - cover);
}
#endif

#endif
