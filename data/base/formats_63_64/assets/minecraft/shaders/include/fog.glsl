#version 150

#moj_import <ingot:fog.glsl>
