// Clouds, in the form that each version hands to its shader.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "passes/core/batch.hpp"
#include "passes/core/core_rules.hpp"

namespace ingot {

inline constexpr Vec3<float> cloud_cell_size{12, 4, 12};
/// FogCloudsEnd, for the clouds themselves. The game's default is 2048.
inline constexpr int cloud_reach_blocks = 480;
inline constexpr float cloud_alpha = 0.8F;

/// In the order of `CubeFace`. Each octal digit is a corner, with x in its lowest
/// bit.
inline constexpr std::array<int, 6> cloud_corners{00451, 03762, 01320, 04675, 00264, 05731};
inline constexpr std::array<float, 6> cloud_shades{0.7F, 1, 0.8F, 0.8F, 0.9F, 0.9F};

struct CloudFace {
  /// Of its cell, within 255 of the layer's origin.
  int x = 0;
  int z = 0;
  /// An index into `cloud_corners`.
  int side = 0;
};

struct CloudLayer {
  std::span<const CloudFace> faces;
  /// The lowest corner of cell (0, 0), from the camera.
  Vec3<float> origin;
  /// A texel for each cell, which repeats; and that of cell (0, 0).
  std::shared_ptr<const Texture> map;
  Vec2<int> origin_texel;
};

Batch cloud_batch(const CloudLayer& layer, const CoreRules& rules);

}  // namespace ingot
