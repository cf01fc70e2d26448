#version 150

// Shifts each channel by texels, and scales it about the middle.

#moj_import <ingot:neighbours.glsl>

uniform vec3 ConvergeX;
uniform vec3 ConvergeY;
uniform vec3 RadialConvergeX;
uniform vec3 RadialConvergeY;

void main() {
    vec3 x = (texCoord.x - 0.5) * RadialConvergeX + 0.5 + ConvergeX * oneTexel.x;
    vec3 y = (texCoord.y - 0.5) * RadialConvergeY + 0.5 + ConvergeY * oneTexel.y;
    fragColor = vec4(1.0);
    for (int i = 0; i < 3; ++i) fragColor[i] = texture(DiffuseSampler, vec2(x[i], y[i]))[i];
}
