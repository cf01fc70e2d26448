// Assembles, clips and culls triangles, and sorts them by the tiles that they touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/pipeline/clipper.hpp"
#include "raster/pipeline/triangle.hpp"

namespace ingot::pipeline {

/// Its shape changes no pixel, and does not depend on the thread count.
class TileGrid {
 public:
  TileGrid(const Rect& bounds, std::size_t triangle_count);

  [[nodiscard]] int count() const { return columns_ * rows_; }
  [[nodiscard]] Box tile(int index) const;

  void for_each_tile(const Box& box, const auto& visit) const {
    for (int row = box.bottom >> height_bits_; row <= (box.top - 1) >> height_bits_; ++row) {
      for (int x = box.left >> width_bits_; x <= (box.right - 1) >> width_bits_; ++x) {
        visit(row * columns_ + x);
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
  const PreparedDraw* draw;
  const PreparedPart* part;
  std::size_t first;
  std::size_t count;
};

/// A stretch of the pass's triangles. Batches are filled in parallel, and tiles visit them in
/// order.
class TriangleBatch {
 public:
  static constexpr std::size_t capacity = 4096;

  void fill(std::span<const TriangleRange> ranges, const TileGrid& grid);

  /// In the order submitted.
  [[nodiscard]] std::span<const Triangle* const> in_tile(int tile) const {
    return {by_tile_.data() + tile_starts_[tile], by_tile_.data() + tile_starts_[tile + 1]};
  }

 private:
  void assemble(const PreparedDraw& draw, const PreparedPart& part, std::size_t index);
  void add_if_visible(const Triangle& triangle);
  void sort_by_tile(const TileGrid& grid);

  Clipper clipper_;
  std::vector<Triangle> triangles_;
  std::vector<Box> bounds_;
  std::vector<const Triangle*> by_tile_;
  std::vector<std::uint32_t> tile_starts_;
};

}  // namespace ingot::pipeline
