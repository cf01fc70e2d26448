#define NO_COLOR
#define UV_AT 2
#define ALPHA_CUTOUT 0.1
#define FADES
#define IS_GLINT
#moj_import <ingot:core/globals.glsl>
#moj_import <ingot:core/fogged.fsh>
