// Sets up several triangles of one draw at once, for one tile.
#pragma once

#include <array>
#include <cstdint>

#include "raster/pipeline/triangle.hpp"

namespace ingot::pipeline {

/// How a value changes from pixel to pixel, given its changes from the first vertex to the others
/// and the gradients of their weights along that axis.
template <class T>
T gradient(const T& delta1, const T& delta2, float weight1, float weight2) {
  return delta1 * T(weight1) + delta2 * T(weight2);
}

/// Each field is an array, so that setting up is a loop that vectorises.
struct TriangleGroup {
  static constexpr int capacity = 32;
  /// Keeps edge functions within 2^30. Beyond it, finding spans beats testing the whole box anyway.
  static constexpr int max_small_side = 80;
  template <class T>
  using Each = std::array<T, capacity>;

  /// Not negative at the centres of covered pixels.
  struct Edge {
    /// At the first pixel of the quad that holds the box's lower left corner.
    Each<int> origin;
    Each<int> per_x;
    Each<int> per_y;
  };

  void add(const Triangle& triangle, const std::uint32_t* batch_words) {
    triangles[count] = &triangle;
    words[count++] = batch_words;
  }
  /// Fills the fields below `words`.
  void set_up(const PreparedDraw& draw, const Box& tile);

  [[nodiscard]] Corners corners(int i) const {
    return {{x[0][i], x[1][i], x[2][i]}, {y[0][i], y[1][i], y[2][i]}};
  }

  int count = 0;
  Each<const Triangle*> triangles;
  Each<const std::uint32_t*> words;

  std::array<Each<int>, 3> x{};
  std::array<Each<int>, 3> y{};
  std::array<Each<float>, 3> z{};
  Each<float> area;
  /// From the first vertex to the centre of pixel (0, 0).
  Each<float> to_centre_x;
  Each<float> to_centre_y;
  /// The gradients of the second and third vertex's weights.
  Each<float> b1_per_x;
  Each<float> b1_per_y;
  Each<float> b2_per_x;
  Each<float> b2_per_y;
  Each<float> depth_origin;
  Each<float> depth_per_x;
  Each<float> depth_per_y;

  /// Within the tile.
  Each<int> left;
  Each<int> bottom;
  Each<int> right;
  Each<int> top;
  /// Not zero if the edges fit their integers, and no row of a quad is cut off but by them.
  Each<int> is_small;
  std::array<Edge, 3> edges;

 private:
  void apply_polygon_offset(const PreparedDraw& draw);
};

}  // namespace ingot::pipeline
