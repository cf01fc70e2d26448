#version 150

#define ALPHA_CUTOUT 0.1
#define IS_GRAYSCALE
#moj_import <ingot:core/fogged.fsh>
