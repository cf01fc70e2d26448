// A triangle in the window, and exactly which pixels it covers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "raster/pipeline/prepared_draw.hpp"

namespace ingot::pipeline {

/// The first pixel whose centre is at or past a position.
inline int first_pixel_from(std::int32_t subpixels) {
  return (subpixels + half_pixel_subpixels - 1) >> subpixel_bits;
}

struct Triangle {
  const PreparedDraw* draw;
  std::array<const WindowVertex*, 3> vertices;
  const std::uint32_t* flat_varyings;
  std::uint32_t primitive_id;

  /// Twice the area in square subpixels; positive if anticlockwise.
  [[nodiscard]] std::int64_t area() const {
    const auto [a, b, c] = vertices;
    return std::int64_t{b->x_subpixels - a->x_subpixels} * (c->y_subpixels - a->y_subpixels) -
           std::int64_t{c->x_subpixels - a->x_subpixels} * (b->y_subpixels - a->y_subpixels);
  }

  /// The pixels that it may cover.
  [[nodiscard]] Box bounds() const {
    const auto [a, b, c] = vertices;
    const Box box{first_pixel_from(std::min({a->x_subpixels, b->x_subpixels, c->x_subpixels})),
                  first_pixel_from(std::min({a->y_subpixels, b->y_subpixels, c->y_subpixels})),
                  first_pixel_from(std::max({a->x_subpixels, b->x_subpixels, c->x_subpixels})),
                  first_pixel_from(std::max({a->y_subpixels, b->y_subpixels, c->y_subpixels}))};
    return box.intersect(draw->region);
  }
};

/// The covered pixels of one row, from `begin` up to `end`.
struct Span {
  int begin = 0;
  int end = 0;

  [[nodiscard]] bool is_empty() const { return begin >= end; }
};

/// Finds each row's span directly, so that the inside of a large triangle needs no edge tests.
class Coverage {
 public:
  Coverage(const Triangle& triangle, const Box& tile) : box_(triangle.bounds().intersect(tile)) {
    auto [low, middle, high] = triangle.vertices;
    bool is_anticlockwise = triangle.area() > 0;
    const auto order = [&](const WindowVertex*& a, const WindowVertex*& b) {
      const bool is_swapped = a->y_subpixels > b->y_subpixels;
      std::tie(a, b) = std::pair(is_swapped ? b : a, is_swapped ? a : b);
      is_anticlockwise ^= is_swapped;
    };
    order(low, middle);
    order(middle, high);
    order(low, middle);
    long_edge_ = Edge(*low, *high);
    short_edges_ = {Edge(*low, *middle), Edge(*middle, *high)};
    middle_row_ = first_pixel_from(middle->y_subpixels);
    long_edge_is_left_ = is_anticlockwise;
  }

  [[nodiscard]] const Box& box() const { return box_; }

  [[nodiscard]] Span row(int y) const {
    if (y < box_.bottom || y >= box_.top) return {};
    const int on_long = long_edge_.first_pixel(y);
    const int on_short = short_edges_[y < middle_row_ ? 0 : 1].first_pixel(y);
    return {std::max(long_edge_is_left_ ? on_long : on_short, box_.left),
            std::min(long_edge_is_left_ ? on_short : on_long, box_.right)};
  }

 private:
  /// All three numbers are integers that a double holds exactly. Their quotient is at least 2^-33
  /// from any integer that it does not equal, so its ceiling is exact too.
  class Edge {
   public:
    Edge() = default;
    Edge(const WindowVertex& low, const WindowVertex& high) {
      const double run = high.x_subpixels - low.x_subpixels;
      const double rise = high.y_subpixels - low.y_subpixels;
      at_row_zero_ = (low.x_subpixels - half_pixel_subpixels) * rise +
                     (half_pixel_subpixels - low.y_subpixels) * run;
      per_row_ = run * pixel_subpixels;
      divisor_ = rise * pixel_subpixels;
    }

    /// The first pixel of a row that it crosses whose centre is on it, or to its right.
    [[nodiscard]] int first_pixel(int y) const {
      return static_cast<int>(std::ceil((at_row_zero_ + per_row_ * y) / divisor_));
    }

   private:
    double at_row_zero_ = 0;
    double per_row_ = 0;
    double divisor_ = 1;
  };

  Box box_;
  Edge long_edge_;
  std::array<Edge, 2> short_edges_;
  int middle_row_;
  bool long_edge_is_left_;
};

}  // namespace ingot::pipeline
