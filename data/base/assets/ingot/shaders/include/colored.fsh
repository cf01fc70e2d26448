#moj_import <ingot:core_fragment.glsl>

LOCATION(0) in vec4 vertexColor;

void main() {
    if (IS_CLEAR(vertexColor.a)) discard;
    fragColor = vertexColor * ColorModulator;
}
