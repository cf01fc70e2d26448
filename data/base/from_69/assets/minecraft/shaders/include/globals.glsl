#version 330

#moj_import <ingot:globals.glsl>
