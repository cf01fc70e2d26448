#version 150

#moj_import <ingot:mosaic.glsl>

uniform sampler2D InSampler;
uniform float MosaicSize;
uniform float Resolution;
uniform float Saturation = 1.5;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = mosaic(InSampler, texCoord, MosaicSize, Resolution, Saturation);
}
