#version 150

#moj_import <ingot:post_quad.glsl>
#moj_import <ingot:blur_config.glsl>

out vec2 texCoord;
out vec2 sampleStep;

void main() {
    texCoord = place_vertex();
    sampleStep = BlurDir / InSize;
}
