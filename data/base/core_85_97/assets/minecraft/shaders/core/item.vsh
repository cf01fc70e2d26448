#version 150

#define IS_ITEM
#moj_import <ingot:core/entity.vsh>
