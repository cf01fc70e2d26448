#moj_import <minecraft:light.glsl>
#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/offset.glsl>

#define HAS_NORMAL
#define LIGHT_AT(levels) minecraft_sample_lightmap(Sampler2, levels)
