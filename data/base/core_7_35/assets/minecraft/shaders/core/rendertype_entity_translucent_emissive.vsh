#version 150

#define EMISSIVE
#moj_import <ingot:core/entity.vsh>
