// What a voxel world is made from: a seed, a size and edits. Lengths are in blocks; y is up.
#pragma once

#include <cstdint>

#include "passes/voxel/world/blocks.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/support/error.hpp"

namespace ingot::voxel {

inline constexpr int chunk_side = 32;
inline constexpr int world_height = 128;
/// The lowest cell above the water, and above the ground of a flat world.
inline constexpr int sea_level = 32;

enum class Landform : std::uint8_t {
  Hills,  ///< With lakes, woods and mountains.
  Flat,   ///< Bare grass, to build on.
};

struct WorldOptions {
  std::uint32_t seed = 1;
  /// Along x and along z, around 0. A multiple of 64.
  int size = 512;
  Landform landform = Landform::Hills;
};

/// Fills a box, both of whose corners are included.
struct BlockEdit {
  Vec3<int> from;
  Vec3<int> to = from;
  Block block = Block::Air;
};

/// Both throw InputError, at `location`, for what does not fit the limits or the world.
void validate(const WorldOptions& options, const SourceLocation& location = {});
void validate(const BlockEdit& edit, const WorldOptions& options,
              const SourceLocation& location = {});

}  // namespace ingot::voxel
