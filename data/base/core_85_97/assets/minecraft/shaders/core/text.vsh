#version 150

#define COLOR_AT 2
#define UV_AT 3
#moj_import <ingot:dialect.glsl>
#moj_import <ingot:core/transforms.glsl>
#if !defined(IS_GUI) && !defined(IS_SEE_THROUGH)
#moj_import <ingot:core/lightmap.glsl>
#moj_import <ingot:core/fog_outputs.glsl>
#endif
#moj_import <ingot:core/mesh.vsh>
