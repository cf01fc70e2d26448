#version 150

#define NO_UV
#define FADES
#moj_import <ingot:core/fogged.fsh>
