#version 150

// Darkens edges.

#moj_import <ingot:neighbours.glsl>

void main() {
    fragColor = vec4(clamp(near(vec2(0.0)).rgb - laplacian(), 0.0, 1.0), 1.0);
}
