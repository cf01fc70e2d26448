#version 330

#moj_import <ingot:outline_edge.glsl>
#moj_import <ingot:sampler_info.glsl>

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = outline_edge(InSampler, texCoord, 1.0 / InSize);
}
