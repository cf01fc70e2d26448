#version 330

#moj_import <ingot:dynamictransforms.glsl>
