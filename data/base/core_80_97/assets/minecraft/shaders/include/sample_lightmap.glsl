#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_SAMPLE_LIGHTMAP_GLSL
#define MINECRAFT_SAMPLE_LIGHTMAP_GLSL

// `levels` holds 16 times the block light and the sky light, and may lie between two levels.
vec4 sample_lightmap(sampler2D lightmap, ivec2 levels) {
    vec2 uv = vec2(levels) * (1.0 / 256.0) + 0.5 / 16.0;
    return textureLod(lightmap, clamp(uv, 0.5 / 16.0, 15.5 / 16.0), 0.0);
}

#endif
