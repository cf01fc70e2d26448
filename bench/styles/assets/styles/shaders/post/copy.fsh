#version 330

#moj_import <styles:common.glsl>

void main() {
    fragColor = texture(InSampler, texCoord);
}
