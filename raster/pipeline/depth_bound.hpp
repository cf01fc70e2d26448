// The farthest depth in a tile, behind which a large triangle need not be walked at all.
#pragma once

#include <algorithm>
#include <array>

#include "raster/pipeline/tile_targets.hpp"

namespace ingot::pipeline {

class DepthBound {
 public:
  /// For as long as every draw has this test, under which depth only comes nearer.
  void begin(const DepthTest& test) {
    if (test.compare == test_.compare) return;
    test_ = test;
    using enum Compare;
    sign_ = test.compare == Less || test.compare == LessEqual ? 1.0F : 0.0F;
    if (test.compare == Greater || test.compare == GreaterEqual) sign_ = -1;
    farthest_ = 1;
  }

  /// Whether the early test would fail all over a box of the tile.
  [[gnu::flatten]] bool hides(const TriangleGroup& group, int triangle, const Box& box,
                              const Attachment& depth, const Box& tile) {
    if (sign_ == 0) return false;
    // Measuring again costs a small part of walking that many pixels.
    if (pixels_walked_ >= tile.area() / 2) measure(depth, tile);
    // Rounding keeps a plane monotonic along each axis, so it is nearest at a corner.
    const Vec2<Float<Simd>> corners{
        to_float(select(lane_xs(0) == 0, box.left, box.right - 1)) + group.to_centre_x[triangle],
        to_float(by_row(box.bottom, box.top - 1)) + group.to_centre_y[triangle]};
    const Float<Simd> depths =
        quantize_depth(test_.format, depth_plane(group, triangle).at(corners));
    if (!any_lane(depths * sign_ <= farthest_)) return true;
    pixels_walked_ += box.area();
    return false;
  }

 private:
  void measure(const Attachment& depth, const Box& tile) {
    Float<Simd> farthest = -1.0F;
    for (int y = tile.bottom; y < tile.top; y += 2) {
      const QuadRow row(depth.texels, tile, y);
      for (int x = tile.left; x < tile.right; x += Simd::columns) {
        const Float<Simd> stored = from_bits(row.load(x)) * sign_;
        farthest = at_least(select(lane_xs(x) < tile.right, stored, -1.0F), farthest);
      }
    }
    std::array<float, simd::width> lanes{};
    simd::greater(farthest.rep().lower, farthest.rep().upper).store_unaligned(lanes.data());
    farthest_ = std::ranges::max(lanes);
    pixels_walked_ = 0;
  }

  DepthTest test_;
  /// Makes farther greater. 0 under a test that has no direction.
  float sign_ = 0;
  float farthest_ = 1;
  int pixels_walked_ = 0;
};

}  // namespace ingot::pipeline
