#version 150

// Its coordinate is on the screen, so it needs no OutSize.

uniform mat4 ProjMat;
uniform vec2 InSize;

in vec4 Position;
out vec2 texCoord;
out vec2 oneTexel;

void main() {
    gl_Position = vec4((ProjMat * vec4(Position.xy, 0.0, 1.0)).xy, 0.2, 1.0);
    texCoord = gl_Position.xy * 0.5 + 0.5;
    oneTexel = 1.0 / InSize;
}
