// What the mesh pools hand to a renderer.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "raster/lanes/vec.hpp"
#include "raster/pipeline/mesh.hpp"

namespace ingot::voxel {

/// One multi-draw from a pool.
struct PoolDraw {
  /// Of `ChunkVertex`.
  std::shared_ptr<const Mesh> mesh;
  /// For `Draw::ranges`; never empty.
  std::vector<IndexRange> ranges;
  /// In the world, in blocks.
  Vec3<float> origin;
  /// For `block_atlas`.
  int atlas = 0;
};

struct ChunkDraws {
  /// Roughly nearest first, in an order that does not depend on past edits.
  std::vector<PoolDraw> draws;
  /// Of the chunks that have faces in the pass.
  int chunks_drawn = 0;
  int chunks_culled = 0;
};

struct PoolUsage {
  int pools = 0;
  std::size_t quads = 0;
  /// With the gaps that removed meshes left.
  std::size_t capacity_quads = 0;
};

}  // namespace ingot::voxel
