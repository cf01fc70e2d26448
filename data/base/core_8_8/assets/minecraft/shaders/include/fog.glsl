#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_FOG_GLSL
#define MINECRAFT_FOG_GLSL

#moj_import <ingot:core/smooth_fog.glsl>
#moj_import <ingot:core/fog_shapes.glsl>

// 1.18.1 has this and 1.18.2 fog_distance, but they share a pack format.
float cylindrical_distance(mat4 to_view, vec3 position) {
    return fog_distance(to_view, position, 1);
}

#endif
