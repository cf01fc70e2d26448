#version 150

// Blurs along edges, by as much as stays within the brightness around the pixel.

uniform sampler2D DiffuseSampler;
uniform vec2 OutSize;
uniform float SpanMax;
uniform float ReduceMul;

in vec4 posPos;
out vec4 fragColor;

float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}

vec3 mean_of_pair(vec2 offset) {
    return 0.5 * (texture(DiffuseSampler, posPos.xy - offset).rgb +
                  texture(DiffuseSampler, posPos.xy + offset).rgb);
}

void main() {
    vec4 corners = vec4(luma(texture(DiffuseSampler, posPos.zw).rgb),
                        luma(textureOffset(DiffuseSampler, posPos.zw, ivec2(1, 0)).rgb),
                        luma(textureOffset(DiffuseSampler, posPos.zw, ivec2(0, 1)).rgb),
                        luma(textureOffset(DiffuseSampler, posPos.zw, ivec2(1, 1)).rgb));
    vec2 edge = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    float damping = max(dot(corners, vec4(0.25)) * ReduceMul, 1.0 / 128.0);
    edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) + damping), -SpanMax, SpanMax) / OutSize;

    vec3 narrow = mean_of_pair(edge / 6.0);
    vec3 wide = 0.5 * (narrow + mean_of_pair(edge * 0.5));
    float own = luma(texture(DiffuseSampler, posPos.xy).rgb);
    bool is_darkest = all(lessThan(vec4(luma(wide)), min(corners, own)));
    bool is_brightest = all(greaterThan(vec4(luma(wide)), max(corners, own)));
    fragColor = vec4(is_darkest || is_brightest ? narrow : wide, 1.0);
}
