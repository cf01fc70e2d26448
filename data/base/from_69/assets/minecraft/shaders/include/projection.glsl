#version 330

#moj_import <ingot:projection.glsl>
