#version 330

#moj_import <styles:common.glsl>

// Colour spaces: swizzles, selects, and vectors indexed by a sector.
void main() {
    vec2 bent = (texCoord - 0.5) * (1.0 + 0.1 * dot(texCoord - 0.5, texCoord - 0.5));
    vec3 color = vec3(texture(InSampler, bent * 1.01 + 0.5).r, texture(InSampler, bent + 0.5).g,
                      texture(InSampler, bent * 0.99 + 0.5).b);
    float high = max(color.r, max(color.g, color.b));
    float range = high - min(color.r, min(color.g, color.b));
    int top = color.r == high ? 0 : (color.g == high ? 1 : 2);
    float hue = 2.0 * float(top) + (color[(top + 1) % 3] - color[(top + 2) % 3]) / max(range, 1e-5);
    vec3 pure = clamp(abs(mod(hue + 1.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    fragColor = vec4(high - range * (1.0 - pure), 1.0);
}
