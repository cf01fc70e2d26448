#version 150

#define NO_UV
#define IS_IN_VIEW_SPACE
#moj_import <ingot:core/lit.vsh>
