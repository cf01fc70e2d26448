#version 150

#moj_import <ingot:outline_edge.glsl>

uniform sampler2D DiffuseSampler;

in vec2 texCoord;
in vec2 oneTexel;
out vec4 fragColor;

void main() {
    fragColor = outline_edge(DiffuseSampler, texCoord, oneTexel);
}
