#version 150

#define COLOR_AT 1
#define UV_AT 0
#define IS_CLEAR(alpha) ((alpha) == 0.0)
#moj_import <ingot:textured.fsh>
