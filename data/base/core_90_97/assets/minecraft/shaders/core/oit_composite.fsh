#version 150

#moj_import <minecraft:oit.glsl>

uniform sampler2D Sampler0;
uniform sampler2D DepthBoundsSampler;

layout(location = 0) out vec4 fragColor;

void main() {
    const float least = 1e-5;
    const float behind_everything = 1e5;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = texelFetch(Sampler0, pixel, 0);
    float passing = sampleTransmittance(pixel, behind_everything, 1.0);
    float cover = passing < OIT_FULLY_OPAQUE_TOTAL_TRANSMITTANCE ? 1.0 : 1.0 - passing;
    if (cover < least && sum.r + sum.g + sum.b < least) discard;
    // Light that is only added has no alpha to be scaled by.
    fragColor = vec4(sum.rgb * (sum.a > least ? cover / sum.a : 1.0), cover);
    gl_FragDepth = texelFetch(DepthBoundsSampler, pixel, 0).z;
}
