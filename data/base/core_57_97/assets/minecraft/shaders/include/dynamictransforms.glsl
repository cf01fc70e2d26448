#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_DYNAMICTRANSFORMS_GLSL
#define MINECRAFT_DYNAMICTRANSFORMS_GLSL

#moj_import <ingot:core/transforms_block.glsl>

#endif
