#version 330

#define COLOR_AT 2
#define UV_AT 3
#if defined(IS_GUI) || defined(IS_SEE_THROUGH)
#moj_import <ingot:textured.vsh>
#else
#moj_import <ingot:lit.vsh>
#endif
