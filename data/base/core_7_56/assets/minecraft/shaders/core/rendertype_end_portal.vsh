#version 150

#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/end_portal.vsh>
