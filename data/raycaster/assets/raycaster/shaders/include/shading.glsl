#ifndef RAYCASTER_SHADING
#define RAYCASTER_SHADING
// The atlas, light and fog.
#include <raycaster:canvas.glsl>
#include <raycaster:memory.glsl>

uniform sampler2D AtlasSampler;

vec4 atlas(ivec2 texel) { return texelFetch(AtlasSampler, texel, 0); }

// A texel of the atlas is clear, glowing or plain, by its alpha.
bool is_clear(vec4 texel) { return texel.a < 0.25; }

// One that glows takes no light. Its red says how much tint it shows, and its green how much white.
vec3 lit(vec4 texel, vec3 tint, vec3 light) {
    return texel.a < 0.75 ? tint * texel.r + texel.g : texel.rgb * light;
}

// From the lamps, which the sampler blends between cells, and from the player's own lantern.
vec3 light_at(vec2 place, float depth) {
    vec2 uv = (clamp(place, 0.5, 255.5) + vec2(0.0, float(LEVEL))) / float(MEMORY_SIZE);
    vec3 lamps = textureLod(MemorySampler, uv, 0.0).rgb;
    float lantern = 1.0 / (1.0 + depth * depth * 0.3);
    return vec3(0.2, 0.22, 0.32) + lamps * 1.9 + vec3(0.5, 0.42, 0.3) * lantern;
}

vec3 fogged(vec3 color, float depth) {
    float clearness = max(1.0 - depth / VIEW_RANGE, 0.0);
    return mix(vec3(0.03, 0.035, 0.07), color, clearness * sqrt(clearness));
}
#endif
