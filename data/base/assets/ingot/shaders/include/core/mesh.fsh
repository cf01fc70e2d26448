// Most core fragment shaders. Each imports the parts that it has before this, and defines the rest.
#moj_import <ingot:core/varyings.glsl>
#moj_import <ingot:core/output.glsl>

#ifdef NO_COLOR
#define vertexColor vec4(1.0)
#elif defined(IS_FLAT)
LOCATION(COLOR_AT) flat in vec4 vertexColor;
#else
LOCATION(COLOR_AT) in vec4 vertexColor;
#endif
#ifndef NO_UV
uniform sampler2D Sampler0;
LOCATION(UV_AT) in vec2 texCoord0;
#endif

void main() {
#ifdef NO_UV
    vec4 texel = vec4(1.0);
#elif defined(IS_GRAYSCALE)
    vec4 texel = texture(Sampler0, texCoord0).rrrr;
#else
    vec4 texel = texture(Sampler0, texCoord0);
#endif
#ifdef TEXEL_CUTOUT
    if (texel.a < TEXEL_CUTOUT) discard;
#endif
    vec4 color = texel * vertexColor;
#ifdef EARLY_CUTOUT
    if (color.a < EARLY_CUTOUT) discard;
#elif defined(SKIPS_CLEAR)
    if (color.a == 0.0) discard;
#endif
    color *= ColorModulator;
#if defined(ALPHA_CUTOUT) && !defined(TEXEL_CUTOUT)
    if (color.a < ALPHA_CUTOUT) discard;
    // Mipmaps give leaves partial alpha, which would show as holes in a saved picture.
    if (ALPHA_CUTOUT >= 0.5) color.a = 1.0;
#endif
#ifdef IS_GLINT
    color.rgb *= FOG_FADE * GlintAlpha;
#elif defined(FADES)
    color *= FOG_FADE;
#endif
    ingot_write(color);
}
