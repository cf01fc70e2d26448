#version 150

#moj_import <ingot:core_vertex.glsl>
#moj_import <ingot:fog_outputs.glsl>

void main() {
    project(Position);
    measure_fog(Position);
}
