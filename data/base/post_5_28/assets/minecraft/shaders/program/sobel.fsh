#version 150

// Shows edges alone.

#moj_import <ingot:neighbours.glsl>

void main() {
    fragColor = vec4(clamp(laplacian(), 0.0, 1.0), 1.0);
}
