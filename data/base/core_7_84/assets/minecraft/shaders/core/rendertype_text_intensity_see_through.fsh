#version 150

#define EARLY_CUTOUT 0.1
#define IS_GRAYSCALE
#moj_import <ingot:core/unlit.fsh>
