#version 150

#define APPLY_TEXTURE_MATRIX
#moj_import <ingot:core/fogged.vsh>
