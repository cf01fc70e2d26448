#version 150

// Shows a picture, which covers everything whatever its alpha.

uniform sampler2D DiffuseSampler;
uniform sampler2D OverlaySampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = vec4(texture(OverlaySampler, vec2(texCoord.x, 1.0 - texCoord.y)).rgb, 1.0);
}
