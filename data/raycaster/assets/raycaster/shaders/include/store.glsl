#ifndef RAYCASTER_STORE
#define RAYCASTER_STORE
// For a pass that writes the memory. Each fragment keeps only the store to its own texel.
#include <raycaster:memory.glsl>

layout(location = 0) out vec4 fragColor;

ivec2 own_texel() { return ivec2(gl_FragCoord.xy); }

// Comes first, so that what the pass does not store moves on to the other copy.
void carry_over() { fragColor = texelFetch(MemorySampler, own_texel(), 0); }

void store_word(int column, int row, int word) {
    if (own_texel() == ivec2(column, row)) fragColor = color_of(word);
}

void store(int column, int row, float value) { store_word(column, row, floatBitsToInt(value)); }

void store_point(int column, int row, vec2 point) {
    store(column, row, point.x);
    store(column, row + 1, point.y);
}

void set_variable(int column, float value) { store(column, VARIABLES, value); }
#endif
