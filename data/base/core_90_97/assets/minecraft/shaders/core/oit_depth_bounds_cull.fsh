#version 150

#moj_import <minecraft:oit_common.glsl>

uniform sampler2D DepthBoundsSampler;

layout(location = 0) out vec4 fragColor;

// Nothing behind an opaque fragment can be seen, so the bounds end there.
void main() {
    fragColor = texelFetch(DepthBoundsSampler, ivec2(gl_FragCoord.xy), 0);
    fragColor.y = min(fragColor.y, deviceToLinearDepth(fragColor.w));
    gl_FragDepth = fragColor.w;
}
