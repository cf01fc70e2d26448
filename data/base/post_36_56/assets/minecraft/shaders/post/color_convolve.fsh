#version 150

#moj_import <ingot:color_matrix.glsl>

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = convolve(texture(InSampler, texCoord).rgb);
}
