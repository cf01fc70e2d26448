#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_OIT_DEPTH_BOUNDS_GLSL
#define MINECRAFT_OIT_DEPTH_BOUNDS_GLSL

layout(location = 0) out vec4 fragColor;

// The target keeps the greatest of each: minus the nearest distance, the farthest distance, the
// nearest depth, and the nearest depth of anything opaque.
void calculateDepthBounds(float depth, float alpha) {
    float reach = deviceToLinearDepth(depth);
    fragColor = vec4(-reach, reach, depth, alpha > OIT_FULLY_OPAQUE_ALPHA ? depth : 0.0);
}

#endif
