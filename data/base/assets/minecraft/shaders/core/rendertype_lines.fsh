#version 150

#define NO_UV
#moj_import <ingot:core/fogged.fsh>
