#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_LIGHT_GLSL
#define MINECRAFT_LIGHT_GLSL

#define MINECRAFT_LIGHT_POWER (0.6)
#define MINECRAFT_AMBIENT_LIGHT (0.4)

layout(std140) uniform Lighting {
    vec3 Light0_Direction;
    vec3 Light1_Direction;
};

// How far a surface faces each light.
vec2 minecraft_compute_light(vec3 to_first, vec3 to_second, vec3 normal) {
    return vec2(dot(to_first, normal), dot(to_second, normal));
}

// Shades a colour by two directional lights and the ambient one. Alpha is kept.
vec4 minecraft_mix_light_separate(vec2 facing, vec4 color) {
    vec2 lit = max(facing, 0.0);
    color.rgb *= min(MINECRAFT_AMBIENT_LIGHT + MINECRAFT_LIGHT_POWER * (lit.x + lit.y), 1.0);
    return color;
}

vec4 minecraft_mix_light(vec3 to_first, vec3 to_second, vec3 normal, vec4 color) {
    return minecraft_mix_light_separate(minecraft_compute_light(to_first, to_second, normal), color);
}

#endif
