#version 150

#define UV_AT 0
#define COLOR_AT 1
#define SKIPS_CLEAR
#moj_import <ingot:core/unlit.fsh>
