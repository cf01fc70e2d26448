#version 150

#moj_import <ingot:core/glint.fsh>
