#version 150

// Embosses changes of hue.

#moj_import <ingot:neighbours.glsl>

float likeness(vec2 offset) {
    return dot(normalize(near(vec2(0.0))), normalize(near(offset)));
}

void main() {
    float slope = likeness(sides[0]) - likeness(sides[2]) + likeness(sides[3]) - likeness(sides[1]);
    fragColor = vec4(near(vec2(0.0)).rgb * clamp(1.0 + 64.0 * slope, 0.5, 2.0), 1.0);
}
