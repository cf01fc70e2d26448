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
  /// Every lane passed the coverage and early depth tests.
  bool is_solid = false;
};

/// The x of each lane in a vector that starts at `x`.
inline Int<Simd> lane_xs(int x) {
  return Int<Simd>::from_rep({simd::column_numbers(), simd::column_numbers()}) + x;
}

inline Int<Simd> by_row(int lower, int upper) {
  return Int<Simd>::from_rep({simd::Ints(lower), simd::Ints(upper)});
}

class Interpolator {
 public:
  void begin(const Triangle& triangle);

  /// gl_FragCoord.z
  [[nodiscard]] Float<Simd> depth(int x, int y) const {
    return saturate(slope(depth_, x_offsets(x), y_offsets(y)) + depth_.origin);
  }

  /// Fills the input channels that the draw reads. May write up to a vector past the segment.
  void write_inputs(const Segment& segment, Channel* inputs);

 private:
  struct Plane {
    float origin = 0;
    float per_x = 0;
    float per_y = 0;
    int channel = 0;
  };
  struct Constant {
    std::uint32_t word;
    int channel;
  };

  [[nodiscard]] Plane plane(float origin, float delta1, float delta2, int channel = 0) const {
    return {origin, delta1 * b1_.per_x + delta2 * b2_.per_x,
            delta1 * b1_.per_y + delta2 * b2_.per_y, channel};
  }
  static Float<Simd> slope(const Plane& plane, const Float<Simd>& dx, const Float<Simd>& dy) {
    return fma(plane.per_x, dx, plane.per_y * dy);
  }
  static Float<Simd> offsets(const Int<Simd>& pixels, std::int32_t origin_subpixels) {
    return to_float((pixels << subpixel_bits) + (half_pixel_subpixels - origin_subpixels)) *
           (1.0F / pixel_subpixels);
  }
  [[nodiscard]] Float<Simd> x_offsets(int x) const {
    return offsets(lane_xs(x), triangle_->vertices[0]->x_subpixels);
  }
  [[nodiscard]] Float<Simd> y_offsets(int y) const {
    return offsets(by_row(y, y + 1), triangle_->vertices[0]->y_subpixels);
  }

  void apply_polygon_offset();
  void set_up_inputs();
  void set_up_varying(int channel);
  void write_frag_coord(const Segment& segment, int component, Channel& channel) const;

  const Triangle* triangle_ = nullptr;
  Plane b1_;
  Plane b2_;
  Plane depth_;

  /// The rest is set up only once a fragment passes the depth test.
  bool has_inputs_ = false;
  Plane inverse_w_;
  std::vector<Plane> smooth_;
  std::vector<Plane> linear_;
  std::vector<Constant> constants_;
  std::vector<int> frag_coord_components_;
};

}  // namespace ingot::pipeline
