#define VARYING in
#moj_import <ingot:core/modulator.glsl>
#moj_import <ingot:core/fog_inputs.glsl>
#moj_import <ingot:core/entity_varyings.glsl>
#moj_import <ingot:core/output.glsl>

uniform sampler2D Sampler0;
#ifdef DISSOLVE
uniform sampler2D DissolveMaskSampler;
#endif
#ifdef GLINT
uniform sampler2D GlintSampler;
#endif

#ifdef HAS_LIGHTMAP
LOCATION(LIGHT_COLOR_AT) in vec4 lightMapColor;
#endif
#ifdef HAS_OVERLAY
LOCATION(OVERLAY_AT) in vec4 overlayColor;
#endif

void main() {
    vec4 texel = texture(Sampler0, texCoord0);
#ifdef ALPHA_CUTOUT
    if (texel.a < ALPHA_CUTOUT) discard;
#endif
#ifdef PER_FACE_LIGHTING
    vec4 shade = gl_FrontFacing ? vertexPerFaceColorFront : vertexPerFaceColorBack;
#else
    vec4 shade = vertexColor;
#endif
#ifdef DISSOLVE
    if (shade.a < texture(DissolveMaskSampler, texCoord0).a) discard;
    shade.a = 1.0;
#endif
    vec4 color = texel * (shade * ColorModulator);
#ifdef HAS_OVERLAY
    color.rgb = mix(overlayColor.rgb, color.rgb, overlayColor.a);
#endif
#ifdef HAS_LIGHTMAP
    color *= lightMapColor;
#endif
#ifdef GLINT
    vec3 glint = texture(GlintSampler, texCoordGlint).rgb * GlintAlpha;
    color = vec4(color.rgb + glint * glint, max(color.a, GlintAlpha));
#endif
    ingot_write(color);
}
