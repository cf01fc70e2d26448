// Numbers a world's columns and chunks, and groups them into regions. Positions are in chunks.
#pragma once

#include "passes/voxel/world/chunk_column.hpp"

namespace ingot::voxel {

/// Columns along each side of a region, whose chunks share pools and an origin.
inline constexpr int region_side = 4;

/// Both round down, also below 0.
constexpr int chunk_of(int block) { return block >> 5; }
constexpr int region_of(int chunk) { return chunk >> 2; }
static_assert(chunk_of(chunk_side) == 1 && region_of(region_side) == 1);

/// In blocks: what the positions in a chunk's mesh are relative to.
constexpr Vec3<int> mesh_origin(const Vec3<int>& chunk) {
  constexpr int region_blocks = region_side * chunk_side;
  return {region_of(chunk.x) * region_blocks, 0, region_of(chunk.z) * region_blocks};
}

class ChunkGrid {
 public:
  explicit ChunkGrid(const WorldOptions& options) : half_(options.size / chunk_side / 2) {}

  /// Along x and along z.
  [[nodiscard]] int lowest() const { return -half_; }
  [[nodiscard]] int highest() const { return half_ - 1; }
  [[nodiscard]] bool has_column(int x, int z) const {
    return std::min(x, z) >= lowest() && std::max(x, z) <= highest();
  }

  [[nodiscard]] int column_count() const { return 4 * half_ * half_; }
  [[nodiscard]] int column_index(int x, int z) const { return (z + half_) * 2 * half_ + x + half_; }
  /// Its lowest chunk.
  [[nodiscard]] Vec3<int> column_at(int index) const {
    return {index % (2 * half_) - half_, 0, index / (2 * half_) - half_};
  }

  [[nodiscard]] int chunk_count() const { return column_count() * chunks_per_column; }
  [[nodiscard]] int chunk_index(const Vec3<int>& chunk) const {
    return column_index(chunk.x, chunk.z) * chunks_per_column + chunk.y;
  }
  [[nodiscard]] Vec3<int> chunk_at(int index) const {
    Vec3<int> chunk = column_at(index / chunks_per_column);
    chunk.y = index % chunks_per_column;
    return chunk;
  }

 private:
  int half_;
};

}  // namespace ingot::voxel
