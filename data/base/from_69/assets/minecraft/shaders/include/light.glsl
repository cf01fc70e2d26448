#version 330

#moj_import <ingot:light.glsl>
