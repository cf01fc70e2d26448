#version 150

#define NO_COLOR
#define UV_AT 0
#define SKIPS_CLEAR
#moj_import <ingot:core/unlit.fsh>
