#version 150

#define IS_CLEAR(alpha) ((alpha) == 0.0)
#moj_import <ingot:textured.fsh>
