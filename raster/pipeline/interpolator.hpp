// The planes of one triangle's depth and varyings, evaluated on a vector of quads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/triangle.hpp"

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

class Interpolator {
 public:
  /// Before the first triangle of a draw.
  void begin(const PreparedDraw& draw);
  void begin(const Triangle& triangle);

  /// gl_FragCoord.z, before it is clamped.
  [[nodiscard]] const Plane& depth() const { return depth_; }

  /// From the first vertex to the centres of the vector that starts at a pixel.
  [[nodiscard]] Vec2<Float<Simd>> offset(int x, int y) const {
    return {to_float(lane_xs(x)) + to_first_centre_.x,
            to_float(by_row(0, 1) + y) + to_first_centre_.y};
  }

  /// Fills the input channels that the draw reads. May write up to a vector past the segment.
  void write_inputs(const Segment& segment, Channel* inputs);

 private:
  struct Varying {
    Plane plane;
    int channel;
  };
  struct Constant {
    std::uint32_t word;
    int channel;
  };

  /// Has room for all of a draw's inputs, so adding one needs no check.
  template <class T>
  struct List {
    std::vector<T> room;
    std::size_t size = 0;

    void add(const T& item) { room[size++] = item; }
    [[nodiscard]] std::span<const T> items() const { return {room.data(), size}; }
  };

  [[nodiscard]] Plane plane(float origin, float delta1, float delta2) const {
    return {origin, delta1 * b1_.per_x + delta2 * b2_.per_x,
            delta1 * b1_.per_y + delta2 * b2_.per_y};
  }

  void apply_polygon_offset();
  void set_up_inputs();
  void write_frag_coord(const Segment& segment, int component, Channel& channel) const;

  const Triangle* triangle_ = nullptr;
  Vec2<float> to_first_centre_;
  Plane b1_;
  Plane b2_;
  Plane depth_;

  /// The rest is set up only once a fragment passes the depth test.
  bool has_inputs_ = false;
  Plane inverse_w_;
  List<Varying> smooth_;
  List<Varying> linear_;
  List<Constant> constants_;
};

}  // namespace ingot::pipeline
