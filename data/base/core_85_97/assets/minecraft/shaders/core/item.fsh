#version 150

#define IS_ITEM
#ifdef GLINT
#moj_import <minecraft:globals.glsl>
#endif
#moj_import <ingot:core/entity.fsh>
