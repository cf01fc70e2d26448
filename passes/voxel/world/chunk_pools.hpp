// Where every chunk's meshes lie, and the draws of those that survive culling.
//
// There is a pool for each pass, atlas and region. An edit so touches a bounded part of the world,
// and the order of drawing, which shows in blending, does not depend on where a mesh found room.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "passes/voxel/world/chunk_draws.hpp"
#include "passes/voxel/world/mesh_pool.hpp"

namespace ingot::voxel {

class ChunkPools {
 public:
  explicit ChunkPools(const ChunkGrid& grid) : grid_(grid), locations_(grid.chunk_count()) {}

  /// Replaces the chunk's meshes. One that has not changed stays where it is. Throws InputError,
  /// and leaves the chunk without some of them, if the pools would hold too many quads.
  void store(const TessellatedChunk& tessellated);

  [[nodiscard]] ChunkDraws draws(ChunkPass pass, const Culling& culling) const;
  [[nodiscard]] PoolUsage usage() const;

 private:
  struct Location {
    MeshKind kind;
    BoundingSphere bounds;
    MeshPool* pool = nullptr;
    PoolSpan span;
  };

  ChunkGrid grid_;
  std::size_t quads_ = 0;
  /// By pass, atlas, and the region's x and z.
  std::map<std::tuple<ChunkPass, int, int, int>, MeshPool> pools_;
  /// By chunk.
  std::vector<std::vector<Location>> locations_;
};

}  // namespace ingot::voxel
