layout(std140) uniform BlurConfig {
    vec2 BlurDir;
    float Radius;
};
