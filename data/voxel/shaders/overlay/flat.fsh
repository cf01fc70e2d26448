#version 330 core
flat in vec4 color;
out vec4 out_color;

void main() { out_color = color; }
