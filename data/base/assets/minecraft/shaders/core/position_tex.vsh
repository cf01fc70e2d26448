#version 150

#define NO_COLOR
#define UV_AT 0
#moj_import <ingot:core/unlit.vsh>
