#version 150

#define UV_AT 0
#define COLOR_AT 1
#moj_import <ingot:core/gui_transforms.glsl>
#moj_import <ingot:core/mesh.vsh>
