#moj_import <ingot:core_fragment.glsl>
#moj_import <ingot:fog_inputs.glsl>

uniform sampler2D Sampler0;

LOCATION(COLOR_AT) in vec4 vertexColor;
LOCATION(UV_AT) in vec2 texCoord0;

void main() {
    vec4 color = texture(Sampler0, texCoord0) * vertexColor * ColorModulator;
#ifdef ALPHA_CUTOUT
    if (color.a < ALPHA_CUTOUT) discard;
    // Mipmaps give leaves partial alpha, which would show as holes in a saved picture.
    if (ALPHA_CUTOUT >= 0.5) color.a = 1.0;
#endif
    fragColor = fogged(color);
}
