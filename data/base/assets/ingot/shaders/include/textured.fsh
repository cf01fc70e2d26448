#moj_import <ingot:core_fragment.glsl>

uniform sampler2D Sampler0;

LOCATION(0) in vec2 texCoord0;
LOCATION(1) in vec4 vertexColor;

void main() {
    vec4 color = texture(Sampler0, texCoord0) * vertexColor;
    if (IS_CLEAR(color.a)) discard;
    fragColor = color * ColorModulator;
}
