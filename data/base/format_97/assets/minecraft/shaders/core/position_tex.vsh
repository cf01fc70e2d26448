#version 330

#moj_import <ingot:core_vertex.glsl>

layout(location = 1) in vec2 UV0;

layout(location = 0) out vec2 texCoord0;

void main() {
    project(Position);
    texCoord0 = UV0;
}
