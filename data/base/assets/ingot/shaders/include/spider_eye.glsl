// Falls from 1 at the vignette's side to 0 at the scissor's.
float fade(bool past_vignette, float position, float vignette, float scissor) {
    return past_vignette ? (scissor - position) / (scissor - vignette) : 1.0;
}

// Two rectangles, each as its lowest xy and then its highest: the eye, and the part of it that does
// not fade into the backdrop.
vec4 spider_eye(sampler2D image, vec2 at, vec3 backdrop, vec4 scissor, vec4 vignette) {
    float sharp = fade(at.x < vignette.x, at.x, vignette.x, scissor.x) *
                  fade(at.y < vignette.y, at.y, vignette.y, scissor.y) *
                  fade(at.x > vignette.z, at.x, vignette.z, scissor.z) *
                  fade(at.y > vignette.w, at.y, vignette.w, scissor.w);
    bool outside = any(lessThan(at, scissor.xy)) || any(greaterThan(at, scissor.zw));

    vec3 color = backdrop;
    if (!outside) color = mix(color, textureLod(image, at, 0.0).rgb, sharp);
    return vec4(color, 1.0);
}
