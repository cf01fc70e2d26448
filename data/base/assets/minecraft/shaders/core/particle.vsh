#version 150

#define COLOR_AT 3
#define UV_AT 2
#moj_import <ingot:lit.vsh>
