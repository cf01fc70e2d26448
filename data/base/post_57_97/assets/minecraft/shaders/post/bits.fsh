#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:mosaic.glsl>

layout(std140) uniform BitsConfig {
    float Resolution;  // Steps from black to white.
    float MosaicSize;  // A cell's side, in texels.
};

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = mosaic(InSampler, texCoord, MosaicSize, Resolution, 1.5);
}
