// The cells of a stack of chunks. A pillar is the cells at one x and z, from the bottom up.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "passes/voxel/world/world_options.hpp"

namespace ingot::voxel {

inline constexpr int chunks_per_column = world_height / chunk_side;

/// Four levels of four bits: red, green and blue from blocks, then the sun.
using Light = std::uint16_t;
inline constexpr int max_light = 15;
inline constexpr int sun_channel = 3;
inline constexpr Light full_sun = max_light << 4 * sun_channel;

constexpr int level_of(Light light, int channel) { return light >> 4 * channel & max_light; }

/// Every cell, to be written to.
template <class Cell>
class OpenColumn {
 public:
  /// x and z are within the chunk.
  [[nodiscard]] std::span<Cell, world_height> pillar(int x, int z) {
    return pillars_[z * chunk_side + x];
  }
  [[nodiscard]] const std::vector<std::array<Cell, world_height>>& pillars() const {
    return pillars_;
  }

 private:
  std::vector<std::array<Cell, world_height>> pillars_{std::size_t{chunk_side} * chunk_side};
};

/// Keeps only the layers between the rock, whose cells are all `Below`, and the sky, all `Above`.
/// It never changes, so that the tessellator's threads can read it while edits go on.
template <class Cell, Cell Below, Cell Above>
class PackedColumn {
 public:
  /// All sky, as outside the world.
  PackedColumn() = default;

  explicit PackedColumn(const OpenColumn<Cell>& open) : bottom_(world_height) {
    for (const auto& pillar : open.pillars()) {
      int rock = 0;
      while (rock < bottom_ && pillar[rock] == Below) ++rock;
      bottom_ = rock;
      int sky = world_height;
      while (sky > top_ && pillar[sky - 1] == Above) --sky;
      top_ = sky;
    }
    cells_.reserve(open.pillars().size() * (top_ - bottom_));
    for (const auto& pillar : open.pillars()) {
      cells_.insert(cells_.end(), pillar.begin() + bottom_, pillar.begin() + top_);
    }
  }

  /// The lowest layer that is not all rock, and the lowest from which all is sky.
  [[nodiscard]] int bottom() const { return bottom_; }
  [[nodiscard]] int top() const { return top_; }

  /// Part of a pillar, from the height `from` up. Rock and sky go on past the world's ends.
  void read(int x, int from, int z, std::span<Cell> cells) const {
    const int count = static_cast<int>(cells.size());
    const int rock = std::clamp(bottom_ - from, 0, count);
    const int sky = std::clamp(top_ - from, 0, count);
    std::ranges::fill(cells.first(rock), Below);
    if (rock < sky) {
      const int first = (z * chunk_side + x) * (top_ - bottom_) + from + rock - bottom_;
      std::copy_n(cells_.begin() + first, sky - rock, cells.begin() + rock);
    }
    std::ranges::fill(cells.subspan(sky), Above);
  }

  [[nodiscard]] OpenColumn<Cell> open() const {
    OpenColumn<Cell> column;
    for (int z = 0; z < chunk_side; ++z) {
      for (int x = 0; x < chunk_side; ++x) read(x, 0, z, column.pillar(x, z));
    }
    return column;
  }

 private:
  int bottom_ = 0;
  int top_ = 0;
  std::vector<Cell> cells_;
};

using BlockColumn = PackedColumn<Block, Block::Stone, Block::Air>;
using LightColumn = PackedColumn<Light, 0, full_sun>;

/// A column and the eight around it, in rows along x.
template <class Column>
struct Neighbourhood {
  std::array<std::shared_ptr<const Column>, 9> columns;

  [[nodiscard]] const Column& middle() const { return *columns[4]; }

  /// x and z are from the middle column's corner.
  template <class Cell>
  void read(int x, int from, int z, std::span<Cell> cells) const {
    x += chunk_side;
    z += chunk_side;
    columns[z / chunk_side * 3 + x / chunk_side]->read(x % chunk_side, from, z % chunk_side, cells);
  }
};

}  // namespace ingot::voxel
