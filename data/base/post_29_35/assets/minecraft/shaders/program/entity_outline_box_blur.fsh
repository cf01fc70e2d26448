#version 150

#moj_import <ingot:outline_blur.glsl>

uniform sampler2D DiffuseSampler;

in vec2 texCoord;
in vec2 sampleStep;
out vec4 fragColor;

void main() {
    fragColor = outline_blur(DiffuseSampler, texCoord, sampleStep);
}
