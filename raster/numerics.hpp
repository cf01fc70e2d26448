// The version of the numeric contract (docs/numerics.md), and the limits on a draw.
#pragma once

#include <cstdint>

namespace ingot {

/// Rises whenever a released input would give other bits. Goldens carry it.
inline constexpr int numerics_version = 1;

inline constexpr int subpixel_bits = 8;
/// Of a target or a viewport: the rasterizer's integers are sized for it.
inline constexpr int max_texture_side = 16384;
inline constexpr int max_color_targets = 8;

/// What one draw may spend: by default, the limits `loop` and `pass-loop`.
struct LoopLimits {
  static std::uint32_t invocation_limit();
  static std::uint64_t pass_limit();

  std::uint32_t iterations_per_invocation = invocation_limit();
  std::uint64_t iterations_per_pass = pass_limit();
};

}  // namespace ingot
