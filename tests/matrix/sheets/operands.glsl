// Operands for the sheets, by an index below `side`.
const int side = 24;

uint hash(uint n) {
  n = (n ^ (n >> 16)) * 0x45d9f3bu;
  n = (n ^ (n >> 16)) * 0x45d9f3bu;
  return n ^ (n >> 16);
}

// The awkward floats; past those a fraction, a number up to 128, or any bits, chosen by `seed`.
float number(int index, int seed) {
  const uint awkward[] = uint[](
      0x00000000u, 0x80000000u, 0x00000001u, 0x807fffffu,  // zeros and denormals
      0x3f000000u, 0xbf800000u, 0x40200000u, 0x40400000u,  // 0.5, -1, 2.5, 3
      0x477ff000u, 0x4f000000u, 0xcf000001u, 0x4f800000u,  // 65520, 2^31, below -2^31, 2^32
      0x7f7fffffu, 0x7f800000u, 0xff800000u,               // the largest, and the infinities
      0x7fc00000u, 0xffc12345u, 0x7f800001u);              // NaNs, the last one signalling
  if (index < awkward.length()) return uintBitsToFloat(awkward[index]);
  uint bits = hash(uint(seed));
  if (index == side - 1) return uintBitsToFloat(bits);
  return float(int(bits)) / (index % 2 == 0 ? 2147483648.0 : 16777216.0);
}

int integer(int index, int seed) {
  const int awkward[] = int[](0, 1, -1, 2, 3, -7, 8, 31, 32, 33, 64, -32, 16777217, 0x7fffff80,
                              0x7fffffff, -0x7fffffff, int(0x80000000u));
  return index < awkward.length() ? awkward[index] : int(hash(uint(seed))) >> (index % 3 * 12);
}
