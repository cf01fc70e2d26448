#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:blur_config.glsl>
#moj_import <ingot:outline_blur.glsl>
#moj_import <ingot:sampler_info.glsl>

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = outline_blur(InSampler, texCoord, BlurDir / InSize);
}
