// Whether a sphere or a box may be seen. It errs only toward yes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "passes/transform.hpp"
#include "raster/math/geometric.hpp"

namespace ingot {

class Frustum {
 public:
  /// From the transform to clip space. Only the four sides cull.
  explicit Frustum(const Transform& to_clip) {
    for (std::size_t side = 0; side < planes_.size(); ++side) {
      const float sign = side % 2 == 0 ? 1 : -1;
      for (std::size_t column = 0; column < 4; ++column) {
        planes_[side][column] =
            to_clip.elements[4 * column + 3] + sign * to_clip.elements[4 * column + side / 2];
      }
    }
  }

  [[nodiscard]] bool may_see_sphere(const Vec3<float>& centre, float radius) const {
    return std::ranges::none_of(planes_, [&](const std::array<float, 4>& side) {
      const Vec3<float> inward{side[0], side[1], side[2]};
      return dot(inward, centre) + side[3] <= -radius * length(inward);
    });
  }

  [[nodiscard]] bool may_see(const Vec3<float>& low, const Vec3<float>& high) const {
    return std::ranges::none_of(planes_, [&](const std::array<float, 4>& plane) {
      const auto [a, b, c, d] = plane;
      const float deepest = a * (a < 0 ? low.x : high.x) + b * (b < 0 ? low.y : high.y) +
                            c * (c < 0 ? low.z : high.z) + d;
      return deepest < 0;
    });
  }

 private:
  std::array<std::array<float, 4>, 4> planes_{};
};

}  // namespace ingot
