#version 150

#define NO_UV
#moj_import <ingot:core/gui_transforms.glsl>
#moj_import <ingot:core/mesh.vsh>
