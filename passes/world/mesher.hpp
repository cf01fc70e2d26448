// The visible faces of one section of a grid, with light and occlusion at their corners. It knows
// no vertex format or texture.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "passes/core/cube_faces.hpp"
#include "passes/world/block_models.hpp"
#include "passes/world/blocks.hpp"
#include "passes/world/sky_light.hpp"

namespace ingot {

inline constexpr int section_size = 16;

struct BlockCorner {
  /// From the section's lowest corner.
  Vec3<float> position;
  /// How many of the four cells in front of the corner cast shade.
  std::uint8_t occluders = 0;
  /// The mean level of those cells, times 16.
  std::uint8_t sky_light = 0;
};

struct BlockQuad {
  Block block = Block::Air;
  /// A built-in plant's quads count as facing up.
  CubeFace face = CubeFace::Up;
  /// In the order of `CubeFaceInfo::corners`.
  std::array<BlockCorner, 4> corners;
  /// The face of a pack's model that it is, if any.
  const BakedQuad* baked = nullptr;
};

/// `origin` is the section's lowest block. Above the grid is air, and below it stone.
std::vector<BlockQuad> mesh_section(const BlockGrid& grid, const SkyLight& light,
                                    const Vec3<int>& origin, const BlockModels& models = {});

}  // namespace ingot
