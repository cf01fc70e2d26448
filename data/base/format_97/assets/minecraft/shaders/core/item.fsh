#version 150

#define LIGHT_AT 3
#define OVERLAY_AT 4
#define UV_AT 5
#moj_import <ingot:entity.fsh>
