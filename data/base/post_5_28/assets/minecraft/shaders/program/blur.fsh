#version 150

// Averages the colour along a line, and lets its alpha pile up.

#moj_import <ingot:neighbours.glsl>

uniform vec2 BlurDir;
uniform float Radius;

void main() {
    vec4 sum = vec4(0.0);
    for (float offset = -Radius; offset <= Radius; offset += 1.0) sum += near(BlurDir * offset);
    fragColor = vec4(sum.rgb / (2.0 * Radius + 1.0), sum.a);
}
