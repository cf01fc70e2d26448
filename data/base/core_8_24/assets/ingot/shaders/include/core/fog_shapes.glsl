// Shape 0 is a sphere, and any other an upright cylinder.
float fog_distance(mat4 to_view, vec3 position, int shape) {
    if (shape == 0) return length((to_view * vec4(position, 1.0)).xyz);
    vec4 level = to_view * vec4(position.x, 0.0, position.z, 1.0);
    vec4 upright = to_view * vec4(0.0, position.y, 0.0, 1.0);
    return max(length(level.xyz), length(upright.xyz));
}
