#version 150

#moj_import <ingot:light.glsl>
