#version 330

#moj_import <ingot:box_blur.glsl>
#moj_import <ingot:sampler_info.glsl>

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = box_blur(InSampler, texCoord, BlurDir / InSize);
}
