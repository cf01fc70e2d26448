#version 150

#define ALPHA_CUTOUT 0.5
#moj_import <ingot:core/terrain.fsh>
