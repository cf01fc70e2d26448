#version 150

#define HAS_NORMAL
#moj_import <ingot:core/lightmap.glsl>
#moj_import <ingot:core/unlit.vsh>
