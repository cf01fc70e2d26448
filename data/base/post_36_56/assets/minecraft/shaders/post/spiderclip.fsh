#version 150

#moj_import <ingot:spider_eye.glsl>

uniform sampler2D InSampler;
uniform sampler2D BlurSampler;
uniform vec4 Scissor;
uniform vec4 Vignette;

in vec2 texCoord;
in vec2 scaledCoord;
out vec4 fragColor;

void main() {
    vec3 backdrop = texture(BlurSampler, texCoord).rgb;
    fragColor = spider_eye(InSampler, scaledCoord, backdrop, Scissor, Vignette);
}
