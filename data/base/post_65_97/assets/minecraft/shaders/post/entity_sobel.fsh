#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:outline_edge.glsl>
#moj_import <ingot:sampler_info.glsl>

uniform sampler2D InSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = outline_edge(InSampler, texCoord, 1.0 / InSize);
}
