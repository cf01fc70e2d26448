#version 150

#define LIGHT_AT 4
#define OVERLAY_AT 5
#define UV_AT 6
#moj_import <ingot:entity.vsh>
