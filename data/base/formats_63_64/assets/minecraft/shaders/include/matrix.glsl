#version 150

#moj_import <ingot:matrix.glsl>
