#version 150

#moj_import <ingot:dynamictransforms.glsl>
