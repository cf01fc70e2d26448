// The built-in world: a lake among wooded hills, seen from a knoll.
#pragma once

#include "passes/world/blocks.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot {

inline constexpr int valley_side = 192;
inline constexpr int valley_height = 64;
inline constexpr int valley_start_height = 17;
/// The player's feet.
inline constexpr Vec3<float> valley_start{0.5F, valley_start_height, 0.5F};

BlockGrid generate_valley();

}  // namespace ingot
