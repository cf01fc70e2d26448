#ifndef RAYCASTER_MEMORY
#define RAYCASTER_MEMORY
// A texel is a 32-bit word, with the high byte in red.
#include <raycaster:layout.glsl>

uniform sampler2D MemorySampler;

ivec4 bytes_of(vec4 color) { return ivec4(color * 255.0 + 0.5); }

int word_of(ivec4 bytes) { return bytes.r << 24 | bytes.g << 16 | bytes.b << 8 | bytes.a; }

vec4 color_of(int word) { return vec4(ivec4(word) >> ivec4(24, 16, 8, 0) & 255) / 255.0; }

vec4 load_color(int column, int row) { return texelFetch(MemorySampler, ivec2(column, row), 0); }

ivec4 load_bytes(int column, int row) { return bytes_of(load_color(column, row)); }

int load_word(int column, int row) { return word_of(load_bytes(column, row)); }

float load(int column, int row) { return intBitsToFloat(load_word(column, row)); }

// From a row and the next.
vec2 load_point(int column, int row) { return vec2(load(column, row), load(column, row + 1)); }

float variable(int column) { return load(column, VARIABLES); }

int whole_variable(int column) { return int(variable(column)); }

vec2 player_position() { return vec2(variable(PLAYER_X), variable(PLAYER_Y)); }

// A new memory is all zeros.
bool is_first_frame() { return variable(FRAMES) == 0.0; }
#endif
