// The kinds of block.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "passes/voxel/world/atlases.hpp"
#include "passes/voxel/world/chunk_pass.hpp"
#include "passes/voxel/world/chunk_vertex.hpp"

namespace ingot::voxel {

enum class Block : std::uint8_t {
  Air,
  Stone,
  Soil,
  Grass,
  Sand,
  Gravel,
  Snow,
  OakLog,
  BirchLog,
  SpruceLog,
  OakLeaves,
  BirchLeaves,
  SpruceLeaves,
  TallGrass,
  Poppy,
  Dandelion,
  Cornflower,
  Reeds,
  Water,
  Glass,
  RedGlass,
  BlueGlass,
  Planks,
  Bricks,
  RoofTiles,
  Lamp,
  Crystal,
  Marker,
};

enum class BlockShape : std::uint8_t {
  Empty,
  Solid,   ///< Stops light, and hides the faces against it.
  Leaves,  ///< Dims light.
  Liquid,
  Clear,  ///< A cube that light passes through.
  Plant,  ///< Two crossed quads.
};

struct BlockInfo {
  /// As scenarios name it.
  std::string_view name;
  BlockShape shape = BlockShape::Empty;
  ChunkPass pass = ChunkPass::Opaque;
  Tile side = Tile::Stone;
  /// The top and the bottom.
  Tile ends = side;
  ColorMap color_map = ColorMap::None;
  /// Levels of red, green and blue light, up to 15. Only solid blocks give light.
  std::array<std::uint8_t, 3> emission{};
  std::uint8_t glow = 0;
  bool reflective = false;
};

/// By `Block`.
extern const std::span<const BlockInfo> block_infos;

inline const BlockInfo& info_of(Block block) {
  return block_infos[static_cast<std::size_t>(block)];
}

}  // namespace ingot::voxel
