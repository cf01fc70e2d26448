#version 330

#moj_import <styles:common.glsl>

// A long loop that neighbours leave at different times.
void main() {
    vec2 z = (texCoord - 0.5) * vec2(3.2, 1.8);
    int steps = 0;
    for (; steps < 200; steps++) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + vec2(-0.62, 0.41);
        if (dot(z, z) > 4.0) break;
    }
    fragColor = vec4(sqrt(float(steps) / 200.0) * vec3(1.0, 0.8, 0.5), 1.0);
}
