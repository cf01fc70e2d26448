#version 150

uniform sampler2D DiffuseSampler;
uniform vec4 ColorModulate;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = ColorModulate * texture(DiffuseSampler, texCoord);
}
