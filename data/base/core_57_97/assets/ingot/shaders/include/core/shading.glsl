#moj_import <minecraft:light.glsl>

#define IS_SHADED
