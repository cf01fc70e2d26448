// What both formulas of the lightmap share.
#moj_import <ingot:dialect.glsl>

LOCATION(0) in vec2 texCoord;
LOCATION(0) out vec4 fragColor;

// This texel's block light and sky light, from 0 to 1.
vec2 light_levels() {
    return floor(texCoord * 16.0) / 15.0;
}

vec2 light_curve(vec2 levels) {
    return levels / (4.0 - 3.0 * levels);
}

vec3 brighten(vec3 color) {
    vec3 gap = 1.0 - color;
    return 1.0 - gap * gap * gap * gap;
}
