#version 150

#moj_import <ingot:core/fogged.fsh>
