#moj_import <ingot:core_fragment.glsl>

uniform sampler2D Sampler0;

LOCATION(UV_AT) in vec2 texCoord0;
LOCATION(COLOR_AT) in vec4 vertexColor;

void main() {
    vec4 color = texture(Sampler0, texCoord0) * vertexColor;
    if (IS_CLEAR(color.a)) discard;
    fragColor = color * ColorModulator;
}
