// The blocks of a world and their light, and which chunks an edit outdates.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "passes/voxel/world/chunk_column.hpp"
#include "passes/voxel/world/chunk_grid.hpp"

namespace ingot::voxel {

/// All that a chunk's mesh depends on. Later edits do not change it.
struct ChunkSnapshot {
  /// In chunks.
  Vec3<int> chunk;
  std::uint32_t seed = 0;
  Neighbourhood<BlockColumn> blocks;
  Neighbourhood<LightColumn> light;
};

/// It works in parallel, on the calling thread's TBB arena.
class BlockWorld {
 public:
  /// Throws InputError for a world past the limits.
  explicit BlockWorld(const WorldOptions& options);

  /// Outside the world all is air in full sun, with stone below.
  [[nodiscard]] Block block_at(const Vec3<int>& position) const;
  [[nodiscard]] Light light_at(const Vec3<int>& position) const;

  /// As `Terrain::edit`. Returns the chunks that hold or touch a cell whose block or light changed.
  std::vector<Vec3<int>> edit(std::span<const BlockEdit> edits);

  /// In chunks, ordered by z, x and y, as `edit` returns them.
  [[nodiscard]] std::vector<Vec3<int>> all_chunks() const;
  [[nodiscard]] ChunkSnapshot snapshot(const Vec3<int>& chunk) const;

 private:
  template <class Column>
  using Columns = std::vector<std::shared_ptr<const Column>>;

  template <class Column>
  [[nodiscard]] const std::shared_ptr<const Column>& column_at(const Columns<Column>& columns,
                                                               int chunk_x, int chunk_z) const;
  template <class Column>
  [[nodiscard]] Neighbourhood<Column> around(const Columns<Column>& columns,
                                             const Vec3<int>& chunk) const;
  template <class Cell, class Column>
  [[nodiscard]] Cell cell_at(const Columns<Column>& columns, const Vec3<int>& position) const;

  WorldOptions options_;
  ChunkGrid grid_;
  Columns<BlockColumn> blocks_;
  Columns<LightColumn> light_;
};

}  // namespace ingot::voxel
