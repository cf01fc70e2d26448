#version 150

#moj_import <ingot:mosaic.glsl>

uniform sampler2D DiffuseSampler;
uniform float MosaicSize;
uniform float Resolution;
uniform float Saturation = 1.5;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = mosaic(DiffuseSampler, texCoord, MosaicSize, Resolution, Saturation);
}
