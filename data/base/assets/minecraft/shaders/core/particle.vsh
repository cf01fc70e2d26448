#version 150

#define UV_AT 2
#define COLOR_AT 3
#moj_import <ingot:core/lit.vsh>
