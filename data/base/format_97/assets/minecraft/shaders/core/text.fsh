#version 330

#define COLOR_AT 2
#define UV_AT 3
#if defined(IS_GUI) || defined(IS_SEE_THROUGH)
#define IS_CLEAR(alpha) ((alpha) < 0.1)
#moj_import <ingot:textured.fsh>
#else
#define ALPHA_CUTOUT 0.1
#moj_import <ingot:lit.fsh>
#endif
