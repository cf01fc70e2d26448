#version 150

#moj_import <ingot:layers.glsl>

uniform sampler2D DiffuseSampler;
uniform sampler2D DiffuseDepthSampler;

out vec4 fragColor;

void main() {
    fragColor = combine_layers(DiffuseSampler, DiffuseDepthSampler);
}
