#version 330

#moj_import <ingot:fog.glsl>
