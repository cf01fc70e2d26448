#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_FOG_GLSL
#define MINECRAFT_FOG_GLSL

#moj_import <ingot:core/smooth_fog.glsl>

#endif
