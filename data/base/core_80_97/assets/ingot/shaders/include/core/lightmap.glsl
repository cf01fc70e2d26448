#moj_import <minecraft:sample_lightmap.glsl>

#define LIGHT_AT(levels) sample_lightmap(Sampler2, levels)
