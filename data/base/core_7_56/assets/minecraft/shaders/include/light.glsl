#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_LIGHT_GLSL
#define MINECRAFT_LIGHT_GLSL

#moj_import <ingot:core/light_direction.glsl>

#define MINECRAFT_LIGHT_POWER (0.6)
#define MINECRAFT_AMBIENT_LIGHT (0.4)

// Shades a colour by two directional lights and the ambient one. Alpha is kept.
vec4 minecraft_mix_light(vec3 to_first, vec3 to_second, vec3 normal, vec4 color) {
    vec2 lit = max(vec2(dot(INGOT_LIGHT_DIRECTION(to_first), normal),
                        dot(INGOT_LIGHT_DIRECTION(to_second), normal)), 0.0);
    color.rgb *= min(MINECRAFT_AMBIENT_LIGHT + MINECRAFT_LIGHT_POWER * (lit.x + lit.y), 1.0);
    return color;
}

// `levels` holds 16 times the block light and the sky light, and may lie between two levels.
vec4 minecraft_sample_lightmap(sampler2D lightmap, ivec2 levels) {
    return textureLod(lightmap, clamp(vec2(levels) * (1.0 / 256.0), 0.5 / 16.0, 15.5 / 16.0), 0.0);
}

#endif
