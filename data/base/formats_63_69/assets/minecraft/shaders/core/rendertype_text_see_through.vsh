#version 150

#moj_import <ingot:textured.vsh>
