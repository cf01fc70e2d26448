// Finds the visible pixels of triangles a vector at a time, with no branch on what is found, since
// that is not predictable. A small triangle's whole box is tested.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "raster/pipeline/tile_targets.hpp"

namespace ingot::pipeline {

class Blocks {
 public:
  struct Place {
    std::int16_t x;
    std::int16_t y;
    int triangle;
  };

  /// Replaces the blocks with those of the group's small triangles from `first` on, as many in a
  /// row as fit, and returns the next triangle. `depth` is null if there is no early test.
  int find(const TriangleGroup& group, int first, const Box& tile, const Attachment* depth,
           const DepthTest& test);

  /// Replaces the blocks with those of a large triangle's spans, in at most a run's columns.
  void find_in_row(const TriangleGroup& group, int triangle, const Segment& quads,
                   const std::array<Span, 2>& spans, const Box& tile, const Attachment* depth,
                   const DepthTest& test);

  [[nodiscard]] int lane_count() const;

  /// After `find_in_row`: a word for each vector, as `Simd::lane_bits` gives.
  [[nodiscard]] std::span<const std::uint32_t> row() const {
    return std::span(lane_bits_).first(count_);
  }

  /// After `find`: calls `visit(lane_bits, place)` in order, for the blocks in which a lane passed.
  void for_each_live(const auto& visit) const {
    for (int first = 0; first < count_; first += 64) {
      for (std::uint64_t live = live_blocks(first); live != 0; live &= live - 1) {
        const int block = first + std::countr_zero(live);
        visit(lane_bits_[block], places_[block]);
      }
    }
  }

 private:
  static constexpr int max_per_triangle =
      (TriangleGroup::max_small_side / Simd::columns + 2) * (TriangleGroup::max_small_side / 2 + 1);
  static constexpr int capacity = 2 * max_per_triangle + 64;

  int scan(const TriangleGroup& group, int first, Box tile, auto test_depth);
  void scan_row(const TriangleGroup& group, int triangle, Segment quads,
                const std::array<Span, 2>& spans, auto test_depth);
  /// A bit for each of up to 64 blocks.
  [[nodiscard]] std::uint64_t live_blocks(int first) const;

  int count_ = 0;
  std::array<std::uint32_t, capacity> lane_bits_;
  std::array<Place, capacity> places_;
};

}  // namespace ingot::pipeline
