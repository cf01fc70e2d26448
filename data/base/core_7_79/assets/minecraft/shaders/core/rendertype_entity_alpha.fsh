#version 150

uniform sampler2D Sampler0;

in vec4 vertexColor;
in vec2 texCoord0;
out vec4 fragColor;

void main() {
    fragColor = texture(Sampler0, texCoord0);
    if (fragColor.a < vertexColor.a) discard;
}
