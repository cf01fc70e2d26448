#version 150

#define IS_CLEAR(alpha) ((alpha) < 0.1)
#moj_import <ingot:colored.fsh>
