// The version of the numeric contract (docs/numerics.md), and the limits on a draw.
#pragma once

#include <cstdint>

namespace ingot {

/// Rises whenever a released input would give other bits. Goldens carry it.
inline constexpr int numerics_version = 1;

inline constexpr int subpixel_bits = 8;
inline constexpr int max_texture_side = 16384;
inline constexpr std::int64_t max_texture_texels = std::int64_t{1} << 26;
inline constexpr int max_color_targets = 8;

/// Loops are bounded by work, not time, so that the verdict is the same on every machine.
struct LoopLimits {
  std::uint32_t iterations_per_invocation = 1U << 20;
  std::uint64_t iterations_per_pass = std::uint64_t{1} << 35;
};

}  // namespace ingot
