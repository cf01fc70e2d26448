#include "passes/voxel/world/block_world.hpp"

#include <map>
#include <set>

#include "passes/voxel/world/generator.hpp"
#include "passes/voxel/world/lighting.hpp"
#include "raster/support/limits.hpp"
#include "raster/support/parallel.hpp"

namespace ingot::voxel {
namespace {

constexpr int world_size_step = 2 * chunk_side;

/// Both corners are included.
struct CellBox {
  Vec3<int> low;
  Vec3<int> high;
};

CellBox box_of(const BlockEdit& edit) {
  return {make_vec<3>([&](int i) { return std::min(edit.from[i], edit.to[i]); }),
          make_vec<3>([&](int i) { return std::max(edit.from[i], edit.to[i]); })};
}

/// The indices of the columns that lie within `reach` blocks of the box.
void for_each_column_near(const ChunkGrid& grid, const CellBox& box, int reach, const auto& visit) {
  for (int z = chunk_of(box.low.z - reach); z <= chunk_of(box.high.z + reach); ++z) {
    for (int x = chunk_of(box.low.x - reach); x <= chunk_of(box.high.x + reach); ++x) {
      if (grid.has_column(x, z)) visit(grid.column_index(x, z));
    }
  }
}

void apply_edit(const BlockEdit& edit, const Vec3<int>& column, OpenColumn<Block>& cells) {
  const CellBox box = box_of(edit);
  const Vec3<int> low = box.low - column * chunk_side;
  const Vec3<int> high = box.high - column * chunk_side;
  for (int z = std::max(low.z, 0); z <= std::min(high.z, chunk_side - 1); ++z) {
    for (int x = std::max(low.x, 0); x <= std::min(high.x, chunk_side - 1); ++x) {
      std::ranges::fill(cells.pillar(x, z).subspan(low.y, high.y - low.y + 1), edit.block);
    }
  }
}

void check_edits(std::span<const BlockEdit> edits, const WorldOptions& options) {
  std::uint64_t blocks = 0;
  for (const BlockEdit& edit : edits) {
    validate(edit, options);
    const auto [low, high] = box_of(edit);
    const Vec3<int> size = high - low + 1;
    blocks += std::int64_t{size.x} * size.y * size.z;
  }
  check_limit(Limit::VoxelEdits, blocks, {}, "editing the voxel world");
}

/// Adds the index of each chunk that holds or touches a cell that differs.
template <class Column>
void add_outdated_chunks(const ChunkGrid& grid, const Vec3<int>& column, const Column& before,
                         const Column& after, std::set<int>& chunks) {
  const auto old_cells = before.open();
  const auto new_cells = after.open();
  for (int pillar = 0; pillar < chunk_side * chunk_side; ++pillar) {
    const auto& old_pillar = old_cells.pillars()[pillar];
    const auto& new_pillar = new_cells.pillars()[pillar];
    if (old_pillar == new_pillar) continue;
    const Vec3<int> foot =
        column * chunk_side + Vec3<int>{pillar % chunk_side, 0, pillar / chunk_side};
    for (int layer = 0; layer < chunks_per_column; ++layer) {
      const int from = std::max(layer * chunk_side - 1, 0);
      const int to = std::min((layer + 1) * chunk_side + 1, world_height);
      if (std::equal(old_pillar.begin() + from, old_pillar.begin() + to, new_pillar.begin() + from))
        continue;
      for_each_column_near(grid, {foot, foot}, 1,
                           [&](int index) { chunks.insert(index * chunks_per_column + layer); });
    }
  }
}

/// Gives each of these columns the value `make(index)`, and adds the chunks that this outdates.
template <class Column>
void replace_columns(const ChunkGrid& grid, std::vector<std::shared_ptr<const Column>>& columns,
                     const std::set<int>& indices, const auto& make, std::set<int>& chunks) {
  const std::vector<int> listed(indices.begin(), indices.end());
  std::vector<std::set<int>> outdated(listed.size());
  parallel_for_each_index(listed.size(), [&](std::size_t i) {
    const int index = listed[i];
    auto made = std::make_shared<const Column>(make(index));
    add_outdated_chunks(grid, grid.column_at(index), *columns[index], *made, outdated[i]);
    columns[index] = std::move(made);
  });
  for (std::set<int>& some : outdated) chunks.merge(some);
}

}  // namespace

void validate(const WorldOptions& options, const SourceLocation& location) {
  check_limit(Limit::VoxelSize, std::max(options.size, 0), location, "the voxel world");
  if (options.size < world_size_step || options.size % world_size_step != 0) {
    throw InputError(location, "a voxel world's size must be a positive multiple of {}, not {}",
                     world_size_step, options.size)
        .with_hint("try {}", std::max(options.size / world_size_step + 1, 1) * world_size_step);
  }
}

void validate(const BlockEdit& edit, const WorldOptions& options, const SourceLocation& location) {
  if (static_cast<std::size_t>(edit.block) >= block_infos.size()) {
    throw InputError(location, "there is no block number {}", static_cast<int>(edit.block));
  }
  for (const Vec3<int>& at : {edit.from, edit.to}) {
    if (at.y < 0 || at.y >= world_height ||
        !ChunkGrid(options).has_column(chunk_of(at.x), chunk_of(at.z))) {
      throw InputError(location, "the block at [{}, {}, {}] lies outside the world", at.x, at.y,
                       at.z)
          .with_hint("x and z run from {} to {}, and y from 0 to {}", -options.size / 2,
                     options.size / 2 - 1, world_height - 1);
    }
  }
}

template <class Column>
const std::shared_ptr<const Column>& BlockWorld::column_at(const Columns<Column>& columns,
                                                           int chunk_x, int chunk_z) const {
  static const auto outside = std::make_shared<const Column>();
  return grid_.has_column(chunk_x, chunk_z) ? columns[grid_.column_index(chunk_x, chunk_z)]
                                            : outside;
}

template <class Column>
Neighbourhood<Column> BlockWorld::around(const Columns<Column>& columns,
                                         const Vec3<int>& chunk) const {
  Neighbourhood<Column> nine;
  for (int i = 0; i < 9; ++i)
    nine.columns[i] = column_at(columns, chunk.x + i % 3 - 1, chunk.z + i / 3 - 1);
  return nine;
}

template <class Cell, class Column>
Cell BlockWorld::cell_at(const Columns<Column>& columns, const Vec3<int>& position) const {
  Cell cell{};
  column_at(columns, chunk_of(position.x), chunk_of(position.z))
      ->read(position.x & (chunk_side - 1), std::clamp(position.y, -1, world_height),
             position.z & (chunk_side - 1), {&cell, 1});
  return cell;
}

BlockWorld::BlockWorld(const WorldOptions& options) : options_(options), grid_(options) {
  validate(options);
  blocks_.resize(grid_.column_count());
  light_.resize(grid_.column_count());
  parallel_for_each_index(blocks_.size(), [&](std::size_t i) {
    const Vec3<int> column = grid_.column_at(static_cast<int>(i));
    blocks_[i] = std::make_shared<const BlockColumn>(generate_column(options, column.x, column.z));
  });
  parallel_for_each_index(light_.size(), [&](std::size_t i) {
    const Vec3<int> column = grid_.column_at(static_cast<int>(i));
    light_[i] = std::make_shared<const LightColumn>(light_column(around(blocks_, column)));
  });
}

Block BlockWorld::block_at(const Vec3<int>& position) const {
  return cell_at<Block>(blocks_, position);
}

Light BlockWorld::light_at(const Vec3<int>& position) const {
  return cell_at<Light>(light_, position);
}

std::vector<Vec3<int>> BlockWorld::edit(std::span<const BlockEdit> edits) {
  std::map<int, std::vector<const BlockEdit*>> edits_in;
  std::set<int> edited;
  std::set<int> relit;
  check_edits(edits, options_);
  for (const BlockEdit& edit : edits) {
    for_each_column_near(grid_, box_of(edit), 0, [&](int index) {
      edited.insert(index);
      edits_in[index].push_back(&edit);
    });
    for_each_column_near(grid_, box_of(edit), light_reach, [&](int index) { relit.insert(index); });
  }

  const auto edited_blocks = [&](int index) {
    OpenColumn<Block> cells = blocks_[index]->open();
    for (const BlockEdit* edit : edits_in.at(index))
      apply_edit(*edit, grid_.column_at(index), cells);
    return BlockColumn(cells);
  };
  const auto new_light = [&](int index) {
    return light_column(around(blocks_, grid_.column_at(index)));
  };
  std::set<int> outdated;
  replace_columns(grid_, blocks_, edited, edited_blocks, outdated);
  if (!outdated.empty()) replace_columns(grid_, light_, relit, new_light, outdated);

  std::vector<Vec3<int>> chunks;
  chunks.reserve(outdated.size());
  for (const int index : outdated) chunks.push_back(grid_.chunk_at(index));
  return chunks;
}

std::vector<Vec3<int>> BlockWorld::all_chunks() const {
  std::vector<Vec3<int>> chunks(grid_.chunk_count());
  for (int index = 0; Vec3<int> & chunk : chunks) chunk = grid_.chunk_at(index++);
  return chunks;
}

ChunkSnapshot BlockWorld::snapshot(const Vec3<int>& chunk) const {
  return {chunk, options_.seed, around(blocks_, chunk), around(light_, chunk)};
}

}  // namespace ingot::voxel
