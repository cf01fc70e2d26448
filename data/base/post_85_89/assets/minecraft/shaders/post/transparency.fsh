#version 150

#define REVERSED_DEPTH
#moj_import <ingot:layers.glsl>

uniform sampler2D MainSampler;
uniform sampler2D MainDepthSampler;

out vec4 fragColor;

void main() {
    fragColor = combine_layers(MainSampler, MainDepthSampler);
}
