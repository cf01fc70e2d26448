#version 150

#define NO_COLOR
#define NO_UV
#moj_import <ingot:core/unlit.fsh>
