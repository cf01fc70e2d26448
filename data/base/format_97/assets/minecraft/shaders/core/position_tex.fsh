#version 330

#moj_import <ingot:core_fragment.glsl>

uniform sampler2D Sampler0;

layout(location = 0) in vec2 texCoord0;

void main() {
    vec4 color = texture(Sampler0, texCoord0);
    if (color.a == 0.0) discard;
    fragColor = color * ColorModulator;
}
