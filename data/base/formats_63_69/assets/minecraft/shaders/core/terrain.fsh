#version 150

#moj_import <ingot:lit.fsh>
