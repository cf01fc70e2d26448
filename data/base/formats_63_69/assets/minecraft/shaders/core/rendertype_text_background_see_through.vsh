#version 150

#moj_import <ingot:colored.vsh>
