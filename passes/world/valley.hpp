// The built-in world: a lake among wooded hills, seen from a knoll.
#pragma once

#include <cstdint>

#include "passes/world/blocks.hpp"

namespace ingot {

inline constexpr int valley_side = 192;
inline constexpr int valley_height = 64;
/// The player starts in the middle of column (0, 0), with the feet at this height.
inline constexpr int valley_start_height = 17;

/// The seed moves shores, peaks and plants. The knoll and the lake stay where they are.
BlockGrid generate_valley(std::uint32_t seed);

}  // namespace ingot
