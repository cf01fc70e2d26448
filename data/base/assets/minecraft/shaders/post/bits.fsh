#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:sampler_info.glsl>
#moj_import <ingot:saturation.glsl>

layout(std140) uniform BitsConfig {
    float Resolution;  // Steps from black to white.
    float MosaicSize;  // A cell's side, in texels.
};

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

// A cell's corner lies between texels. This keeps rounding from choosing the one outside the cell.
const float inset_texels = 1.0 / 1024.0;

void main() {
    vec2 cell = floor(texCoord * (InSize / MosaicSize));
    vec3 color = texture(InSampler, (cell * MosaicSize + inset_texels) / InSize).rgb;
    fragColor = vec4(boost_saturation(floor(color * Resolution) / Resolution, 1.5), 1.0);
}
