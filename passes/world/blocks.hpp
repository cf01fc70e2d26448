// The kinds of block, and a grid of them. Nothing here knows how they are drawn.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "passes/world/noise.hpp"

namespace ingot {

enum class Block : std::uint8_t {
  Air,
  Stone,
  Dirt,
  GrassBlock,
  Sand,
  Gravel,
  Snow,
  OakLog,
  BirchLog,
  SpruceLog,
  OakLeaves,
  BirchLeaves,
  SpruceLeaves,
  ShortGrass,
  Poppy,
  Dandelion,
  Cornflower,
  OxeyeDaisy,
  Water,
};
inline constexpr std::size_t block_count = static_cast<std::size_t>(Block::Water) + 1;

enum class BlockShape : std::uint8_t {
  Empty,
  /// Hides the faces that touch it.
  Solid,
  /// A cube with holes. It casts shade, but hides only the faces of other leaves.
  Leaves,
  /// Two crossed quads.
  Plant,
  Liquid,
};

constexpr bool casts_shade(BlockShape shape) {
  return shape == BlockShape::Solid || shape == BlockShape::Leaves;
}

/// The colour that multiplies a grey texture.
enum class Tint : std::uint8_t { None, Grass, Oak, Birch, Spruce, Water };

struct BlockInfo {
  BlockShape shape = BlockShape::Empty;
  /// Under textures/block. The top and the bottom default to the side.
  std::string_view side;
  std::string_view top;
  std::string_view bottom;
  /// Of a solid block, only the top is tinted.
  Tint tint = Tint::None;
};

/// In the order of `Block`.
inline constexpr std::array<BlockInfo, block_count> block_infos{{
    {BlockShape::Empty},
    {BlockShape::Solid, "stone"},
    {BlockShape::Solid, "dirt"},
    {BlockShape::Solid, "grass_block_side", "grass_block_top", "dirt", Tint::Grass},
    {BlockShape::Solid, "sand"},
    {BlockShape::Solid, "gravel"},
    {BlockShape::Solid, "snow"},
    {BlockShape::Solid, "oak_log", "oak_log_top", "oak_log_top"},
    {BlockShape::Solid, "birch_log"},
    {BlockShape::Solid, "spruce_log"},
    {.shape = BlockShape::Leaves, .side = "oak_leaves", .tint = Tint::Oak},
    {.shape = BlockShape::Leaves, .side = "birch_leaves", .tint = Tint::Birch},
    {.shape = BlockShape::Leaves, .side = "spruce_leaves", .tint = Tint::Spruce},
    {.shape = BlockShape::Plant, .side = "short_grass", .tint = Tint::Grass},
    {BlockShape::Plant, "poppy"},
    {BlockShape::Plant, "dandelion"},
    {BlockShape::Plant, "cornflower"},
    {BlockShape::Plant, "oxeye_daisy"},
    {.shape = BlockShape::Liquid, .side = "water_still", .tint = Tint::Water},
}};

constexpr const BlockInfo& info_of(Block block) {
  return block_infos[static_cast<std::size_t>(block)];
}

/// Repeats along x and z, so it has no edge. It begins as air.
class BlockGrid {
 public:
  BlockGrid(int side, int height)
      : side_(side), height_(height), blocks_(static_cast<std::size_t>(side) * side * height) {}

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int height() const { return height_; }

  /// From y = 0 upward.
  [[nodiscard]] std::span<const Block> column(int x, int z) const {
    return std::span(blocks_).subspan(column_index(x, z) * height_, height_);
  }
  [[nodiscard]] std::span<Block> column(int x, int z) {
    return std::span(blocks_).subspan(column_index(x, z) * height_, height_);
  }
  /// For tables with one entry a column.
  [[nodiscard]] std::size_t column_index(int x, int z) const {
    return static_cast<std::size_t>(wrap_around(z, side_)) * side_ + wrap_around(x, side_);
  }

 private:
  int side_;
  int height_;
  std::vector<Block> blocks_;
};

}  // namespace ingot
