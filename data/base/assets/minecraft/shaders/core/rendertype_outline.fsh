#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:core/modulator.glsl>

uniform sampler2D Sampler0;

LOCATION(0) in vec4 vertexColor;
LOCATION(1) in vec2 texCoord0;
LOCATION(0) out vec4 fragColor;

void main() {
    if (texture(Sampler0, texCoord0).a == 0.0) discard;
    fragColor = vec4(vertexColor.rgb * ColorModulator.rgb, ColorModulator.a);
}
