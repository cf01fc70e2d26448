// The main function of a sheet of square tiles, each of which is a case of `evaluate`.
uniform int Tile;
// With SHARED, every pixel works out this many cells in a loop and keeps its own. The lanes then
// share their operands, for which the JIT makes scalar code.
uniform int SharedCells;
out vec4 color;

// A float target keeps one NaN only, so a word goes in as 24 bits.
vec4 words(uvec4 w) { return vec4((w ^ (w >> 24)) & 0xffffffu); }
vec4 words(ivec4 w) { return words(uvec4(w)); }

vec4 evaluate(ivec2 cell);

void main() {
  ivec2 own = ivec2(gl_FragCoord.xy) % side;
#ifdef SHARED
  for (int i = 0; i < SharedCells; ++i) {
    vec4 result = evaluate(ivec2(i % side, i / side));
    if (i == own.y * side + own.x) color = result;
  }
#else
  color = evaluate(own);
#endif
}
