layout(std140) uniform SamplerInfo {
    vec2 OutSize;
    vec2 InSize;
};
