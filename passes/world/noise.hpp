// Seeded noise in integer arithmetic, so that it is the same on every machine.
#pragma once

#include <cstdint>

namespace ingot {

/// Noise runs from 0 up to this, and fractions are in units of its inverse.
inline constexpr int noise_one = 4096;

/// The remainder from 0 up, for negative values too. Most need no division.
constexpr int wrap_around(int value, int period) {
  if (value >= 0 && value < period) return value;
  const int remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

/// Unrelated from one point to the next.
constexpr int white_noise(std::uint32_t seed, int x, int y) {
  std::uint32_t bits = seed * 0x9e3779b1U + static_cast<std::uint32_t>(x) * 0x85ebca6bU +
                       static_cast<std::uint32_t>(y) * 0xc2b2ae35U;
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
  return static_cast<int>(bits >> 20U);
}

/// GLSL's smoothstep, from 0 to `noise_one`. `from` may be above `to`.
constexpr int smooth_ramp(int from, int to, int value) {
  const int t = (value - from) * noise_one / (to - from);
  if (t <= 0) return 0;
  if (t >= noise_one) return noise_one;
  return t * t / noise_one * (3 * noise_one - 2 * t) / noise_one;
}

constexpr int mix_by_fraction(int from, int to, int fraction) {
  return from + (to - from) * fraction / noise_one;
}

/// One axis of the lattice that smooth noise interpolates.
struct NoiseAxis {
  int cell_size = 1;
  /// The noise repeats after this many cells.
  int period_cells = 1024;
};

/// Smooth between random values at the corners of cells.
constexpr int value_noise(std::uint32_t seed, int x, int y, NoiseAxis across, NoiseAxis down) {
  x = wrap_around(x, across.cell_size * across.period_cells);
  y = wrap_around(y, down.cell_size * down.period_cells);
  const auto corner = [&](int right, int below) {
    return white_noise(seed, wrap_around(x / across.cell_size + right, across.period_cells),
                       wrap_around(y / down.cell_size + below, down.period_cells));
  };
  const int along_x = smooth_ramp(0, across.cell_size, x % across.cell_size);
  return mix_by_fraction(mix_by_fraction(corner(0, 0), corner(1, 0), along_x),
                         mix_by_fraction(corner(0, 1), corner(1, 1), along_x),
                         smooth_ramp(0, down.cell_size, y % down.cell_size));
}

constexpr int value_noise(std::uint32_t seed, int x, int y, int cell_size) {
  return value_noise(seed, x, y, {cell_size}, {cell_size});
}

}  // namespace ingot
