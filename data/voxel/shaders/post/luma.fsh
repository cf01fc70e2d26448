#version 330 core
uniform sampler2D Color;

in vec2 uv;
out vec4 out_color;

void main() { out_color = vec4(vec3(dot(texture(Color, uv).rgb, vec3(0.299, 0.587, 0.114))), 1.0); }
