// A voxel world with its meshes: it takes edits, tessellates on threads of its own, and gives the
// draws that a camera or a light needs. Call it from one thread, the render thread.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "passes/voxel/world/blocks.hpp"
#include "passes/voxel/world/chunk_draws.hpp"
#include "passes/voxel/world/chunk_pass.hpp"
#include "passes/voxel/world/culling.hpp"
#include "passes/voxel/world/world_options.hpp"

namespace ingot::voxel {

class Terrain {
 public:
  /// Generates and lights the world, and requests every chunk's mesh. `threads` tessellate, and 0
  /// means one for each core. Throws InputError for a world past the limits.
  explicit Terrain(const WorldOptions& options, int threads = 0);
  ~Terrain();

  /// Outside the world it is air, with stone below.
  [[nodiscard]] Block block_at(const Vec3<int>& position) const;

  /// Applies the edits in order, relights, and requests the meshes that they outdate. Throws
  /// InputError, and changes nothing, if one lies outside the world.
  void edit(std::span<const BlockEdit> edits);

  /// The Before stage's work. Waits for every mesh requested so far, so that which frame sees one
  /// never depends on timing, and moves them to the pools. Returns those chunks, in chunk units.
  /// Throws InputError if the world has too many faces.
  std::vector<Vec3<int>> upload();

  /// Of what has been uploaded. The draws stay valid through later edits.
  [[nodiscard]] ChunkDraws draws(ChunkPass pass, const Culling& culling) const;

  [[nodiscard]] PoolUsage pool_usage() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ingot::voxel
