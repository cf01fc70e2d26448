#version 150

#define NO_UV
#define ALPHA_CUTOUT 0.1
#moj_import <ingot:core/fogged.fsh>
