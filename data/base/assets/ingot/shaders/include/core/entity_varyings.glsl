// What passes between the two stages of entities and items. VARYING is `out` or `in`.
#moj_import <ingot:dialect.glsl>

#if !defined(EMISSIVE) && !defined(OIT_ALPHA_ONLY)
#define HAS_LIGHTMAP
#endif
#if !defined(NO_OVERLAY) && !defined(OIT_ALPHA_ONLY)
#define HAS_OVERLAY
#endif
#ifdef IS_ITEM
#define LIGHT_COLOR_AT 3
#define OVERLAY_AT 4
#define UV_AT 5
#define GLINT_AT 6
#else
#define LIGHT_COLOR_AT 4
#define OVERLAY_AT 5
#define UV_AT 6
#define GLINT_AT 7
#endif

#ifdef PER_FACE_LIGHTING
LOCATION(2) VARYING vec4 vertexPerFaceColorBack;
LOCATION(3) VARYING vec4 vertexPerFaceColorFront;
#else
LOCATION(2) VARYING vec4 vertexColor;
#endif
LOCATION(UV_AT) VARYING vec2 texCoord0;
#ifdef GLINT
LOCATION(GLINT_AT) VARYING vec2 texCoordGlint;
#endif
