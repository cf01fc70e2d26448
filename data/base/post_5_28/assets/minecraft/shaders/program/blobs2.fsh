#version 150

// The brightest of a disc.

#moj_import <ingot:neighbours.glsl>

uniform float Radius;

void main() {
    vec4 most = near(vec2(0.0));
    for (float y = -floor(Radius); y <= Radius; y += 1.0) {
        for (float x = -floor(Radius); x <= Radius; x += 1.0) {
            if (x * x + y * y <= Radius * Radius) most = max(most, near(vec2(x, y)));
        }
    }
    fragColor = vec4(most.rgb, 1.0);
}
