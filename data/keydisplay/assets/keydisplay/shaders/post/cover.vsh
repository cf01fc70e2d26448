#version 150

// One triangle over the whole output, whatever its size. Up to 1.21.8 the game draws a quad: its
// fourth vertex falls on the first, which leaves the second triangle no area.

out vec2 texCoord;

void main() {
    texCoord = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
