#version 150

#define TEXEL_CUTOUT ALPHA_CUTOUT
#moj_import <ingot:core/fogged.fsh>
