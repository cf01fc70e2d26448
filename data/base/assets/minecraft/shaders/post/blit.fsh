#version 150

layout(std140) uniform BlitConfig {
    vec4 ColorModulate;
};

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = ColorModulate * texture(InSampler, texCoord);
}
