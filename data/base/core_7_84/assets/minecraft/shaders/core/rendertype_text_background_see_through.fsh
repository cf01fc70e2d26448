#version 150

#define NO_UV
#define EARLY_CUTOUT 0.1
#moj_import <ingot:core/unlit.fsh>
