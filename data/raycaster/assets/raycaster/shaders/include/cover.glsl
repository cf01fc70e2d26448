#ifndef RAYCASTER_COVER
#define RAYCASTER_COVER
// A pass draws one triangle. With its right angle inside the target and its long side outside, it
// covers just the first `texels` columns and rows.
void cover(ivec2 texels, ivec2 target_size) {
    vec2 side = vec2(gl_VertexIndex == 1 ? -1.0 : 1.0, gl_VertexIndex == 2 ? -1.0 : 1.0);
    gl_Position = vec4(side * vec2(texels) / vec2(target_size) * 2.0 - 1.0, 0.0, 1.0);
}
#endif
