// Where the colour and the texture coordinate are, unless a shader has them the other way round.
#moj_import <ingot:dialect.glsl>

#if !defined(COLOR_AT) && defined(HAS_FOG)
#define COLOR_AT 2
#elif !defined(COLOR_AT)
#define COLOR_AT 0
#endif
#if !defined(UV_AT) && defined(HAS_FOG)
#define UV_AT 3
#elif !defined(UV_AT)
#define UV_AT 1
#endif
