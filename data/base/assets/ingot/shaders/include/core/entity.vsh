#define IS_IN_VIEW_SPACE
#define VARYING out
#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/fog_outputs.glsl>
#moj_import <ingot:core/lightmap.glsl>
#moj_import <ingot:core/entity_varyings.glsl>
#ifndef NO_CARDINAL_LIGHTING
#moj_import <ingot:core/shading.glsl>
#endif

#ifdef HAS_OVERLAY
uniform sampler2D Sampler1;
#endif
#ifdef HAS_LIGHTMAP
uniform sampler2D Sampler2;
#endif

LOCATION(0) in vec3 Position;
LOCATION(1) in vec4 Color;
LOCATION(2) in vec2 UV0;
LOCATION(3) in ivec2 UV1;
LOCATION(4) in ivec2 UV2;
LOCATION(5) in vec3 Normal;
#ifdef GLINT_SPECIAL
LOCATION(6) in vec2 UV3;
#else
#define UV3 UV0
#endif

// A pack's fragment shader may declare these two whatever the defines.
LOCATION(LIGHT_COLOR_AT) out vec4 lightMapColor;
LOCATION(OVERLAY_AT) out vec4 overlayColor;
#ifdef PASSES_NORMAL
out vec4 normal;
#endif

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    ingot_measure_fog(Position);
#ifdef PER_FACE_LIGHTING
    vec2 facing = minecraft_compute_light(Light0_Direction, Light1_Direction, Normal);
    vertexPerFaceColorBack = minecraft_mix_light_separate(-facing, Color);
    vertexPerFaceColorFront = minecraft_mix_light_separate(facing, Color);
#elif defined(IS_SHADED)
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
#else
    vertexColor = Color;
#endif
#ifdef HAS_LIGHTMAP
    lightMapColor = LIGHT_AT(UV2);
#else
    lightMapColor = vec4(1.0);
#endif
#ifdef HAS_OVERLAY
    overlayColor = texelFetch(Sampler1, UV1, 0);
#else
    overlayColor = vec4(1.0);
#endif
#ifdef APPLY_TEXTURE_MATRIX
    texCoord0 = (TextureMat * vec4(UV0, 0.0, 1.0)).xy;
#else
    texCoord0 = UV0;
#endif
#ifdef GLINT
    texCoordGlint = (TextureMat * vec4(UV3, 0.0, 1.0)).xy;
#endif
#ifdef PASSES_NORMAL
    normal = ProjMat * ModelViewMat * vec4(Normal, 0.0);
#endif
}
