#version 150

#define ALPHA_CUTOUT 0.1
#moj_import <ingot:core/entity.fsh>
