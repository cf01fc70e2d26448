#moj_import <ingot:core_fragment.glsl>
#moj_import <ingot:fog_inputs.glsl>

uniform sampler2D Sampler0;

LOCATION(2) in vec4 vertexColor;
LOCATION(3) in vec2 texCoord0;

void main() {
    vec4 color = texture(Sampler0, texCoord0) * vertexColor * ColorModulator;
#ifdef ALPHA_CUTOUT
    if (color.a < ALPHA_CUTOUT) discard;
#endif
    fragColor = fogged(color);
}
