#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_COMMON_GLSL
#define MINECRAFT_OIT_COMMON_GLSL

#moj_import <minecraft:projection.glsl>

const float OIT_FULLY_OPAQUE_ALPHA = 0.99;
const float OIT_FULLY_OPAQUE_TOTAL_TRANSMITTANCE = 0.02;
const int OIT_NUMBER_OF_DEPTH_BINS = OIT_COEFF_COUNT;

// In blocks along the view's axis. Ingot's clip depth always runs from 0 to 1 here.
float deviceToLinearDepth(float depth) {
    return ProjMat[3].z / (depth + ProjMat[2].z);
}

float toAbsorbance(float transmittance) {
    return clamp(-log(max(transmittance, 1e-4)), 0.0, 4.0);
}

float toTransmittance(float absorbance) {
    return clamp(exp(-absorbance), 1e-4, 1.0);
}

// The absorbance in front of each depth is kept as Haar coefficients: its mean, and then wavelets
// of 1, 2 and 4 to the range. These are those of a unit step at `at`, from 0 to 1.
void ingot_haar_step(float at, out vec4 coarse, out vec4 fine) {
    vec3 to_coarse_edge = vec3(0.5, 0.25, 0.25) - abs(at - vec3(0.5, 0.25, 0.75));
    coarse = vec4(1.0 - at, max(to_coarse_edge, 0.0) * vec3(1.0, sqrt(2.0), sqrt(2.0)));
    fine = max(0.125 - abs(at - vec4(0.125, 0.375, 0.625, 0.875)), 0.0) * 2.0;
}

#endif
