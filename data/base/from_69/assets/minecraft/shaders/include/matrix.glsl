#version 330

#moj_import <ingot:matrix.glsl>
