#define IS_IN_VIEW_SPACE
#moj_import <ingot:core/shading.glsl>
#moj_import <ingot:core/lit.vsh>
