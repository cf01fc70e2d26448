#moj_import <ingot:core_fragment.glsl>
#moj_import <ingot:fog_inputs.glsl>

uniform sampler2D Sampler0;

#ifdef PER_FACE_LIGHTING
LOCATION(2) in vec4 vertexPerFaceColorBack;
LOCATION(3) in vec4 vertexPerFaceColorFront;
#define vertexColor (gl_FrontFacing ? vertexPerFaceColorFront : vertexPerFaceColorBack)
#else
LOCATION(2) in vec4 vertexColor;
#endif
LOCATION(LIGHT_AT) in vec4 lightMapColor;
LOCATION(OVERLAY_AT) in vec4 overlayColor;
LOCATION(UV_AT) in vec2 texCoord0;

void main() {
    vec4 texel = texture(Sampler0, texCoord0);
#ifdef ALPHA_CUTOUT
    if (texel.a < ALPHA_CUTOUT) discard;
#endif
    vec4 color = texel * (vertexColor * ColorModulator);
    vec3 tinted = mix(overlayColor.rgb, color.rgb, overlayColor.a);
    fragColor = fogged(vec4(tinted, color.a) * lightMapColor);
}
