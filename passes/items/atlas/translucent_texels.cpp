#include "passes/items/atlas/translucent_texels.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace ingot {

TranslucentTexels::TranslucentTexels(const SpriteImage& image)
    : size_{image.width(), image.height()} {
  const std::vector<int> frames = image.shown_frames();
  counts_.reserve(static_cast<std::size_t>(size_.x) * size_.y);
  for (int y = 0; y < size_.y; ++y) {
    std::uint32_t in_row = 0;
    for (int x = 0; x < size_.x; ++x) {
      const auto is_partial = [&](int frame) { return image.alpha(frame, x, y) % 255 != 0; };
      if (std::ranges::any_of(frames, is_partial)) ++in_row;
      counts_.push_back(count_before(x + 1, y) + in_row);
    }
  }
}

bool TranslucentTexels::any_between(Vec2<float> low, Vec2<float> high) const {
  const auto in_texels = [&](const Vec2<float>& point, int axis) {
    return std::clamp(point[axis], 0.0F, 1.0F) * static_cast<float>(size_[axis]);
  };
  const auto [left, top] = make_vec<2>([&](int i) { return static_cast<int>(in_texels(low, i)); });
  const auto [right, bottom] =
      make_vec<2>([&](int i) { return static_cast<int>(std::ceil(in_texels(high, i))); });
  return count_before(right, bottom) - count_before(left, bottom) !=
         count_before(right, top) - count_before(left, top);
}

std::uint32_t TranslucentTexels::count_before(int x, int y) const {
  return x == 0 || y == 0 ? 0 : counts_[static_cast<std::size_t>(y - 1) * size_.x + x - 1];
}

}  // namespace ingot
