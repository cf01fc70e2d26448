#version 150

#define HAS_NORMAL
#moj_import <ingot:core/fogged.vsh>
