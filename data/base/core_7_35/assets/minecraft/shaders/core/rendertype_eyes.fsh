#version 150

#define FADES
#moj_import <ingot:core/fogged.fsh>
