#version 150

#define FOG_AT 1
#define CYLINDER_AT 2
#moj_import <ingot:core/fog_inputs.glsl>
#moj_import <ingot:core/end_portal.fsh>
