uniform sampler2D InSampler;

layout(std140) uniform SamplerInfo {
    vec2 OutSize;
    vec2 InSize;
};

in vec2 texCoord;
out vec4 fragColor;

float brightness(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}

uint mix_bits(uint x) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
    return (x >> 22u) ^ x;
}

float unit_hash(ivec2 cell) {
    return float(mix_bits(uint(cell.x) + mix_bits(uint(cell.y)))) / 4294967296.0;
}
