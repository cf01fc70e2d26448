// One neighbour's share: its colour weighted by its alpha, and how far that alpha is from ours.
vec4 edge_share(vec4 neighbour, float own_alpha) {
    return vec4(neighbour.rgb * neighbour.a, abs(neighbour.a - own_alpha));
}

// Opaque where alpha changes between a texel and the four beside it.
vec4 outline_edge(sampler2D image, vec2 center, vec2 texel) {
    vec4 own = texture(image, center);
    vec4 sum = vec4(own.rgb * own.a, 0.0);
    sum += edge_share(texture(image, vec2(center.x - texel.x, center.y)), own.a);
    sum += edge_share(texture(image, vec2(center.x + texel.x, center.y)), own.a);
    sum += edge_share(texture(image, vec2(center.x, center.y - texel.y)), own.a);
    sum += edge_share(texture(image, vec2(center.x, center.y + texel.y)), own.a);
    return vec4(sum.rgb * 0.2, min(sum.a, 1.0));
}
