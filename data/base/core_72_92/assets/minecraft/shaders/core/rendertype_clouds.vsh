#version 150

#define FACE_ALPHA 1.0
#moj_import <ingot:core/clouds.vsh>
