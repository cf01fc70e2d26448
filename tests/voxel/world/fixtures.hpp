// Small worlds, and values that tests can compare and print.
#pragma once

#include <array>
#include <cstring>
#include <random>
#include <vector>

#include "passes/voxel/world/mesher.hpp"
#include "passes/voxel/world/terrain.hpp"

namespace ingot::voxel {

/// Four columns of chunks around the origin.
inline constexpr WorldOptions flat_world{.size = 64, .landform = Landform::Flat};

using Triple = std::array<int, 3>;

inline std::vector<Triple> triples(const std::vector<Vec3<int>>& vectors) {
  std::vector<Triple> result;
  result.reserve(vectors.size());
  for (const Vec3<int>& v : vectors) result.push_back({v.x, v.y, v.z});
  return result;
}

inline std::vector<BlockEdit> one_block(const Vec3<int>& at, Block block) {
  return {{at, at, block}};
}

/// Boxes of any block near the ground, within `reach` of the origin.
inline std::vector<BlockEdit> random_edits(std::uint32_t seed, int count, int reach) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  std::vector<BlockEdit> edits(count);
  for (BlockEdit& edit : edits) {
    edit.from = {below(2 * reach - 4) - reach, sea_level - 6 + below(16),
                 below(2 * reach - 4) - reach};
    edit.to = edit.from + Vec3<int>{below(5), below(3), below(5)};
    const int kinds = static_cast<int>(block_infos.size());
    const int pick = below(kinds + 8);
    edit.block =
        pick < kinds ? static_cast<Block>(pick) : std::array{Block::Air, Block::Lamp}[pick % 2];
  }
  return edits;
}

}  // namespace ingot::voxel
