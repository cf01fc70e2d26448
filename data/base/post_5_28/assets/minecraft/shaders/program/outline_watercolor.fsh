#version 150

// White where there is an edge within two texels.

#moj_import <ingot:neighbours.glsl>

void main() {
    vec3 edge = contrast(1.0, 0.0) + contrast(2.0, 0.0) + contrast(1.0, 1.0);
    fragColor = vec4(vec3(min(dot(edge, luma_weights), 1.0)), 1.0);
}
