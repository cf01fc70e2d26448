#version 150

#moj_import <ingot:globals.glsl>
