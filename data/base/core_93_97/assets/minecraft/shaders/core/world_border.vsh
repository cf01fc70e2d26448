#version 150

#define NO_COLOR
#define UV_AT 0
#define APPLY_TEXTURE_MATRIX
#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/offset.glsl>
#moj_import <ingot:core/mesh.vsh>
