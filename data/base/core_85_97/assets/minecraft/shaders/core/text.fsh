#version 150

#define COLOR_AT 2
#define UV_AT 3
#moj_import <ingot:dialect.glsl>
#moj_import <ingot:core/modulator.glsl>
#if !defined(IS_GUI) && !defined(IS_SEE_THROUGH)
#define ALPHA_CUTOUT 0.1
#moj_import <ingot:core/fog_inputs.glsl>
#else
#define EARLY_CUTOUT 0.1
#endif
#moj_import <ingot:core/mesh.fsh>
