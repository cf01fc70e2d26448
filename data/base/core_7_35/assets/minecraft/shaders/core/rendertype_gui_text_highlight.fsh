#version 150

#define NO_UV
#define SKIPS_CLEAR
#moj_import <ingot:core/unlit.fsh>
