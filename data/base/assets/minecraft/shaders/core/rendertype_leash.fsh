#version 150

#define NO_UV
#define IS_FLAT
#moj_import <ingot:core/fogged.fsh>
