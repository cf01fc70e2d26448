#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_FOG_GLSL
#define MINECRAFT_FOG_GLSL

#moj_import <ingot:core/smooth_fog.glsl>

// Shape 0 is a sphere, and any other an upright cylinder.
float fog_distance(vec3 from_camera, int shape) {
    return shape == 0 ? length(from_camera) : max(length(from_camera.xz), abs(from_camera.y));
}

#endif
