#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_GLSL
#define MINECRAFT_OIT_GLSL

#ifdef OIT
#moj_import <minecraft:oit_common.glsl>
#if defined(OIT_TRANSMITTANCE) || defined(OIT_ACCUMULATE)
#moj_import <minecraft:oit_depth_sample.glsl>
#endif
#ifdef OIT_DEPTH_BOUNDS
#moj_import <minecraft:oit_depth_bounds.glsl>
#endif
#ifdef OIT_TRANSMITTANCE
#moj_import <minecraft:oit_add_transmittance.glsl>
#endif
#ifndef OIT_ALPHA_ONLY
#moj_import <minecraft:oit_sample.glsl>
#endif
#endif

// All that a fragment does in the two phases that need no colour.
void executeAlphaOnlyPhase(float depth, float alpha) {
#ifdef OIT_DEPTH_BOUNDS
    if (alpha < 0.01) discard;
    calculateDepthBounds(depth, alpha);
#elif defined(OIT_ADDITIVE)
    discard;
#elif defined(OIT_TRANSMITTANCE)
    addTransmittance(1.0 - alpha);
#endif
}

#endif
