uniform sampler2D Sampler2;

vec4 light_at(ivec2 levels) {
    return texelFetch(Sampler2, levels / 16, 0);
}

// Terrain's corners lie between levels.
vec4 smooth_light_at(ivec2 levels) {
    return textureLod(Sampler2, clamp(vec2(levels) * (1.0 / 256.0), 0.5 / 16.0, 15.5 / 16.0), 0.0);
}
