#version 150

#define COLOR_AT 0
#define UV_AT 1
#moj_import <ingot:textured.vsh>
