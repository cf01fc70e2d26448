// Shades vertices, clips and culls their triangles, and sorts the rest by the tiles they touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/pipeline/loop_budget.hpp"
#include "raster/pipeline/triangle.hpp"

namespace ingot::pipeline {

/// Its shape changes no pixel, and does not depend on the thread count. Tiles are numbered up each
/// column: threads that worked side by side would prefetch each other's cache lines.
class TileGrid {
 public:
  TileGrid(const Rect& bounds, std::size_t triangle_count);

  [[nodiscard]] int count() const { return columns_ * rows_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] Box tile(int index) const;

  [[gnu::always_inline]] void for_each_tile(const Box& box, const auto& visit) const {
    for (int row = box.bottom >> height_bits_; row <= (box.top - 1) >> height_bits_; ++row) {
      for (int x = box.left >> width_bits_; x <= (box.right - 1) >> width_bits_; ++x) {
        visit(x * rows_ + row);
      }
    }
  }

 private:
  Box bounds_;
  int width_bits_;
  int height_bits_;
  int columns_;
  int rows_;
};

/// Consecutive triangles of one part of a draw.
struct TriangleRange {
  PreparedDraw* draw;
  std::span<const std::uint32_t> indices;
  std::uint32_t first_primitive_id;
  bool begins_draw;
};

/// A stretch of the pass's triangles. Batches are filled in parallel, and tiles visit them in
/// order. Only the vertices of triangles that may be seen leave the cache.
class TriangleBatch {
 public:
  void fill(std::span<const TriangleRange> ranges, const TileGrid& grid, LoopBudget budget);

  /// In the order submitted.
  [[nodiscard]] std::span<const Triangle> in_tile(int tile) const {
    return {by_tile_.data() + tile_starts_[tile], by_tile_.data() + tile_starts_[tile + 1]};
  }
  /// A whole vector may be read from any of its words.
  [[nodiscard]] const std::uint32_t* vertex_words() const { return words_.data(); }

 private:
  class Assembler;

  std::vector<std::uint32_t> words_;
  std::vector<Triangle> by_tile_;
  std::vector<std::uint32_t> tile_starts_;
};

}  // namespace ingot::pipeline
