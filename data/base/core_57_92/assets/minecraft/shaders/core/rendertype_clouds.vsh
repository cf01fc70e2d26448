#version 150

#define FACE_ALPHA 0.8
#moj_import <ingot:core/clouds.vsh>
