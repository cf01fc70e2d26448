#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_DEPTH_SAMPLE_GLSL
#define MINECRAFT_OIT_DEPTH_SAMPLE_GLSL

uniform sampler2D DepthBoundsSampler;

const float OIT_HIGH_PRECISION_DEPTH_THRESHOLD = 10.0;
const int OIT_LOW_PRECISION_DEPTH_BINS = 2;

// From 0 at this pixel's nearest translucent thing to 1 at its farthest. The first 10 blocks keep
// at least six of the eight bins.
float normalizeDepth(float depth) {
    const float near_share = 1.0 - float(OIT_LOW_PRECISION_DEPTH_BINS) / float(OIT_COEFF_COUNT);
    vec2 bounds = texelFetch(DepthBoundsSampler, ivec2(gl_FragCoord.xy), 0).xy;
    float span = max(bounds.x + bounds.y, 1e-4);
    float behind = clamp(bounds.x + deviceToLinearDepth(depth), 0.0, span);
    float knee = min(span * near_share, OIT_HIGH_PRECISION_DEPTH_THRESHOLD);
    return behind <= knee ? behind / knee * near_share
                          : mix(near_share, 1.0, (behind - knee) / (span - knee));
}

#endif
