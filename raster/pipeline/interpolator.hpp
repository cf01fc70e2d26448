// The planes of one triangle's depth and varyings, evaluated on a vector of quads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/triangle_group.hpp"

namespace ingot::pipeline {

/// Quads side by side in the window and in a run.
struct Segment {
  int x = 0;
  int y = 0;
  int first_column = 0;
  int columns = 0;
  /// It is whole vectors, and every lane passed the coverage and early depth tests.
  bool is_solid = false;
};

/// The x of each lane in a vector that starts at `x`.
inline Int<Simd> lane_xs(int x) {
  return Int<Simd>::from_rep({simd::column_numbers(), simd::column_numbers()}) + x;
}

inline Int<Simd> by_row(int lower, int upper) {
  return Int<Simd>::from_rep({simd::Ints(lower), simd::Ints(upper)});
}

/// A value that is linear over the window, from a triangle's first vertex.
struct Plane {
  float origin = 0;
  float per_x = 0;
  float per_y = 0;

  [[nodiscard]] Float<Simd> slope(const Vec2<Float<Simd>>& offset) const {
    return fma(per_x, offset.x, per_y * offset.y);
  }
  [[nodiscard]] Float<Simd> at(const Vec2<Float<Simd>>& offset) const {
    return slope(offset) + origin;
  }
};

/// Offsets are multiples of 1/256 below 2^16, so stepping them along a row is exact.
inline void step_right(Vec2<Float<Simd>>& offset) { offset.x += float{Simd::columns}; }

/// gl_FragCoord.z, before it is clamped.
inline Plane depth_plane(const TriangleGroup& group, int i) {
  return {group.depth_origin[i], group.depth_per_x[i], group.depth_per_y[i]};
}

/// From a triangle's first vertex to the centres of the vector that starts at a pixel.
inline Vec2<Float<Simd>> offset_to(const TriangleGroup& group, int i, int x, int y) {
  return {to_float(lane_xs(x)) + group.to_centre_x[i],
          to_float(by_row(0, 1) + y) + group.to_centre_y[i]};
}

class Interpolator {
 public:
  /// Before the draw's first triangle, and whenever the group is refilled.
  void begin(const PreparedDraw& draw, const TriangleGroup& group);

  /// Fills the input channels that the draw reads. May write up to a vector past the segment.
  void write_inputs(int triangle, const Segment& segment, Channel* inputs);

 private:
  /// Each a row of `planes_`. A constant varying has just its origin.
  enum Field : std::uint8_t { Origin, PerX, PerY, FieldCount };

  /// Of `simd::width` varyings, a bit for each that is read.
  struct Kinds {
    std::uint32_t constant;
    std::uint32_t linear;
    std::uint32_t smooth;
  };

  [[nodiscard]] float* row(Field field) { return planes_.data() + field * row_size_; }

  void for_each_varying(std::uint32_t Kinds::* kind, const auto& visit) const;
  void set_up(int triangle);
  void write_built_ins(const Segment& segment, Channel* inputs) const;
  void write_by_vector(const Segment& segment, Channel* varyings);
  void write_by_varying(const Segment& segment, Channel* varyings);

  const PreparedDraw* draw_ = nullptr;
  const TriangleGroup* group_ = nullptr;
  /// Set up only once one of its fragments has passed the depth test.
  int triangle_ = -1;
  Plane inverse_w_;
  std::size_t row_size_ = 0;
  std::vector<float> planes_;
  std::vector<Kinds> kinds_;
};

}  // namespace ingot::pipeline
