// How much of the sky each cell of a grid sees.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "passes/world/blocks.hpp"

namespace ingot {

/// A cell has level 15, less 1 if a block is above it, less 2 if leaves hide the sun, which lies
/// along (-1, 1, 1). Under water it loses 1 more for each block of depth.
class SkyLight {
 public:
  /// The grid must outlive it.
  explicit SkyLight(const BlockGrid& grid);

  /// The levels of one column, from `bottom` upward.
  void read_column(int x, int bottom, int z, std::span<std::uint8_t> levels) const;

 private:
  const BlockGrid* grid_;
  /// By column: the height of the highest block that casts shade, or of the highest liquid.
  std::vector<std::int16_t> roof_;
  std::vector<std::int16_t> liquid_;
  /// The height of the highest leaves on each ray of the sun, by the column where it meets y = 0.
  std::vector<std::int16_t> sun_roof_;
};

}  // namespace ingot
