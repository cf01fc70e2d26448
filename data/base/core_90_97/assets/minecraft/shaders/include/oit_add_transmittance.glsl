#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_ADD_TRANSMITTANCE_GLSL
#define MINECRAFT_OIT_ADD_TRANSMITTANCE_GLSL

layout(location = 0) out vec4 ingot_coarse;
layout(location = 1) out vec4 ingot_fine;

// The last bin lies behind everything, and so holds the pixel's whole absorbance.
void addTransmittance(float transmittance) {
    vec4 coarse, fine;
    ingot_haar_step(normalizeDepth(gl_FragCoord.z) * 0.875, coarse, fine);
    ingot_coarse = coarse * toAbsorbance(transmittance);
    ingot_fine = fine * toAbsorbance(transmittance);
}

#endif
