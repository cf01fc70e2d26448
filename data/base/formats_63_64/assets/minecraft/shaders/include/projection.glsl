#version 150

#moj_import <ingot:projection.glsl>
