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

/// One that may be seen. Its vertices are offsets into the words of its batch.
struct Triangle {
  const PreparedDraw* draw;
  std::array<std::uint32_t, 3> vertices;
  std::uint32_t flat_vertex;
  std::uint32_t primitive_id;
  /// In its bounding box.
  int pixels = 0;
};

using VertexWords = std::array<const std::uint32_t*, 3>;

inline VertexWords vertices_of(const Triangle& triangle, const std::uint32_t* batch_words) {
  const auto [a, b, c] = triangle.vertices;
  return {batch_words + a, batch_words + b, batch_words + c};
}

/// In subpixels. Loops over these functions vectorise.
struct Corners {
  std::array<int, 3> x;
  std::array<int, 3> y;

  static Corners of(const VertexWords& vertices) {
    const auto each = [&](int word) {
      return std::array{static_cast<int>(vertices[0][word]), static_cast<int>(vertices[1][word]),
                        static_cast<int>(vertices[2][word])};
    };
    return {each(vertex_word::x_subpixels), each(vertex_word::y_subpixels)};
  }

  /// Twice the area, exact in a double and then rounded; positive if anticlockwise.
  [[nodiscard]] float area() const {
    return static_cast<float>(static_cast<double>(x[1] - x[0]) * (y[2] - y[0]) -
                              static_cast<double>(x[2] - x[0]) * (y[1] - y[0]));
  }

  /// The pixels that it may cover.
  [[nodiscard]] Box bounds() const {
    const auto lowest = [](const auto& v) { return std::min(std::min(v[0], v[1]), v[2]); };
    const auto highest = [](const auto& v) { return std::max(std::max(v[0], v[1]), v[2]); };
    return {first_pixel_from(lowest(x)), first_pixel_from(lowest(y)), first_pixel_from(highest(x)),
            first_pixel_from(highest(y))};
  }
};

/// A draw's culling, viewport and scissor.
class Visibility {
 public:
  explicit Visibility(const PreparedDraw& draw)
      : region_(draw.region),
        front_(draw.state().cull == Cull::Front ? 0 : -1),
        back_(draw.state().cull == Cull::Back ? 0 : -1) {}

  /// Empty if the triangle cannot be seen.
  [[nodiscard, gnu::always_inline]] Box bounds(const Corners& corners) const {
    const float area = corners.area();
    Box box = corners.bounds().intersect(region_);
    box.right &= (area > 0 ? front_ : 0) | (area < 0 ? back_ : 0);
    return box;
  }

 private:
  Box region_;
  /// All ones if that side is drawn.
  int front_;
  int back_;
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
  Coverage(const Corners& corners, const Box& region) : box_(corners.bounds().intersect(region)) {
    const auto corner = [&](int i) { return Vec2<int>{corners.x[i], corners.y[i]}; };
    auto [low, middle, high] = std::array{corner(0), corner(1), corner(2)};
    bool is_anticlockwise = corners.area() > 0;
    const auto order = [&](Vec2<int>& a, Vec2<int>& b) {
      const bool is_swapped = a.y > b.y;
      std::tie(a, b) = std::pair(is_swapped ? b : a, is_swapped ? a : b);
      is_anticlockwise ^= is_swapped;
    };
    order(low, middle);
    order(middle, high);
    order(low, middle);
    long_edge_ = Edge(low, high);
    short_edges_ = {Edge(low, middle), Edge(middle, high)};
    middle_row_ = first_pixel_from(middle.y);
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
    Edge(const Vec2<int>& low, const Vec2<int>& high) {
      const double run = high.x - low.x;
      const double rise = high.y - low.y;
      at_row_zero_ = (low.x - half_pixel_subpixels) * rise + (half_pixel_subpixels - low.y) * run;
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
