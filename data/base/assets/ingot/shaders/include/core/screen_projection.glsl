// A clip position as the coordinate at which textureProj reads that place on the screen.
vec4 projection_from_position(vec4 clip) {
    return vec4((clip.xy + clip.w) * 0.5, clip.zw);
}
