#version 150

#define UV_AT 2
#define COLOR_AT 3
#define ALPHA_CUTOUT 0.1
#moj_import <ingot:core/fogged.fsh>
