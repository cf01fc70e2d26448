#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_PROJECTION_GLSL
#define MINECRAFT_PROJECTION_GLSL

#moj_import <ingot:core/projection_block.glsl>
#moj_import <ingot:core/screen_projection.glsl>

#endif
