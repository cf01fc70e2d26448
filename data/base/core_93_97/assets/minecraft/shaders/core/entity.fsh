#version 150

#ifdef GLINT
#moj_import <minecraft:globals.glsl>
#endif
#moj_import <ingot:core/entity.fsh>
