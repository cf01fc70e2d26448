// Most core vertex shaders. Each imports the parts that it has before this, and defines the rest.
#moj_import <ingot:core/varyings.glsl>

LOCATION(0) in vec3 Position;
#ifndef NO_COLOR
LOCATION(1) in vec4 Color;
#ifdef IS_FLAT
LOCATION(COLOR_AT) flat out vec4 vertexColor;
#else
LOCATION(COLOR_AT) out vec4 vertexColor;
#endif
#endif
#ifndef NO_UV
LOCATION(2) in vec2 UV0;
LOCATION(UV_AT) out vec2 texCoord0;
#endif
#if defined(LIGHT_AT) || defined(PASSES_UV2)
LOCATION(4) in ivec2 UV2;
#endif
#if defined(IS_SHADED) || defined(HAS_NORMAL)
LOCATION(5) in vec3 Normal;
#endif
#if defined(LIGHT_AT) && !defined(OIT_ALPHA_ONLY)
uniform sampler2D Sampler2;
#endif

// Only a pack's fragment shader reads these.
#ifdef PASSES_UV1
LOCATION(3) in ivec2 UV1;
LOCATION(5) out vec2 texCoord1;
#endif
#ifdef PASSES_UV2
LOCATION(6) out vec2 texCoord2;
#endif
#if defined(PASSES_NORMAL) && (defined(IS_SHADED) || defined(HAS_NORMAL))
out vec4 normal;
#endif
#ifdef PASSES_VISIBILITY
LOCATION(4) out float chunkVisibility;
#endif

void main() {
    vec3 position = Position;
#ifdef POSITION_OFFSET
    position += POSITION_OFFSET;
#endif
    gl_Position = ProjMat * ModelViewMat * vec4(position, 1.0);
#ifdef HAS_FOG
    ingot_measure_fog(position);
#endif

#ifdef IS_SHADED
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
#elif !defined(NO_COLOR)
    vertexColor = Color;
#endif
#if defined(LIGHT_AT) && !defined(OIT_ALPHA_ONLY)
    vertexColor *= LIGHT_AT(UV2);
#endif
#ifdef APPLY_TEXTURE_MATRIX
    texCoord0 = (TextureMat * vec4(UV0, 0.0, 1.0)).xy;
#elif !defined(NO_UV)
    texCoord0 = UV0;
#endif

#ifdef PASSES_UV1
    texCoord1 = vec2(UV1);
#endif
#ifdef PASSES_UV2
    texCoord2 = vec2(UV2);
#endif
#if defined(PASSES_NORMAL) && (defined(IS_SHADED) || defined(HAS_NORMAL))
    normal = ProjMat * ModelViewMat * vec4(Normal, 0.0);
#endif
#ifdef PASSES_VISIBILITY
    chunkVisibility = ChunkVisibility;
#endif
}
