#version 150

#moj_import <ingot:core/lightmap.glsl>
#moj_import <ingot:core/offset.glsl>
#moj_import <ingot:core/fogged.vsh>
