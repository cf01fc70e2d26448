#version 330

#moj_import <styles:common.glsl>

// Plain arithmetic, with many transcendentals.
void main() {
    vec2 p = (texCoord - 0.5) * vec2(OutSize.x / OutSize.y, 1.0);
    float angle = atan(p.y, p.x);
    for (int i = 1; i < 6; i++) p += 0.3 / float(i) * sin(float(i) * 3.0 * p.yx + vec2(0.7, 1.9));
    vec3 glow = 0.5 + 0.5 * cos(vec3(0.0, 2.0, 4.0) + 4.0 * length(p) + 2.0 * angle);
    fragColor = vec4(pow(glow, vec3(1.4)) * exp(-dot(p, p)), 1.0);
}
