// One vertex and index buffer that many chunk meshes share.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "passes/voxel/world/mesher.hpp"
#include "raster/pipeline/mesh.hpp"

namespace ingot::voxel {

/// In quads.
struct PoolSpan {
  int first = 0;
  int count = 0;

  [[nodiscard]] IndexRange indices() const { return {6 * first, 6 * count}; }
};

class MeshPool {
 public:
  MeshPool();

  /// Into the first gap that fits, or else at the end.
  PoolSpan add(std::span<const ChunkQuad> quads);
  void remove(PoolSpan span);
  [[nodiscard]] bool holds(const PoolSpan& span, std::span<const ChunkQuad> quads) const;

  /// The same object until the next `add`, so that back ends keep their copies. It never changes
  /// while anyone else holds it.
  [[nodiscard]] std::shared_ptr<const Mesh> mesh() const { return mesh_; }
  [[nodiscard]] int capacity_quads() const { return mesh_->vertex_count / 4; }

 private:
  PoolSpan allocate(int count);

  std::shared_ptr<Mesh> mesh_;
  /// Length by first quad. No two touch.
  std::map<int, int> gaps_;
};

}  // namespace ingot::voxel
