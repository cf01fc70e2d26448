#version 150

#define APPLY_TEXTURE_MATRIX
#define NO_OVERLAY
#define NO_CARDINAL_LIGHTING
#moj_import <ingot:core/entity.vsh>
