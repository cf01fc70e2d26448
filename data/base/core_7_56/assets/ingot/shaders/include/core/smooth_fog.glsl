// Not a plain smoothstep: the game turns fog off with a start beyond its end.
float ingot_fog_amount(float reach, float start, float end) {
    return reach <= start ? 0.0 : reach >= end ? 1.0 : smoothstep(start, end, reach);
}

// The fog's alpha is its strength. The colour's alpha is kept.
vec4 linear_fog(vec4 color, float reach, float start, float end, vec4 fog) {
    color.rgb = mix(color.rgb, fog.rgb, ingot_fog_amount(reach, start, end) * fog.a);
    return color;
}

float linear_fog_fade(float reach, float start, float end) {
    return 1.0 - ingot_fog_amount(reach, start, end);
}
