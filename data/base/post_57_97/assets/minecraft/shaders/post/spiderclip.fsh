#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:spider_eye.glsl>

layout(std140) uniform SpiderConfig {
    vec4 Scissor;
    vec4 Vignette;
};

uniform sampler2D InSampler;
uniform sampler2D BlurSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(1) in vec2 scaledCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    vec3 backdrop = texture(BlurSampler, texCoord).rgb;
    fragColor = spider_eye(InSampler, scaledCoord, backdrop, Scissor, Vignette);
}
