// A rectangle of pixels by its corners, which is the form that intersects simply.
#pragma once

#include <algorithm>
#include <cstdint>

#include "raster/pipeline/state.hpp"

namespace ingot::pipeline {

inline int round_down(int value, int power_of_two) { return value & -power_of_two; }
inline int round_up(int value, int power_of_two) {
  return round_down(value + power_of_two - 1, power_of_two);
}

/// Holds `left` and `bottom`, but not `right` or `top`.
struct Box {
  int left = 0;
  int bottom = 0;
  int right = 0;
  int top = 0;

  static Box of(const Rect& rect) {
    const auto end = [](std::int64_t start, int size) {
      return static_cast<int>(std::clamp<std::int64_t>(start + size, 0, max_texture_side));
    };
    return {rect.x, rect.y, end(rect.x, rect.width), end(rect.y, rect.height)};
  }

  [[nodiscard]] Rect rect() const {
    return is_empty() ? Rect{} : Rect{left, bottom, right - left, top - bottom};
  }

  [[nodiscard]] int area() const { return (right - left) * (top - bottom); }
  [[nodiscard]] bool is_empty() const { return left >= right || bottom >= top; }

  [[nodiscard]] Box intersect(const Box& other) const {
    return {std::max(left, other.left), std::max(bottom, other.bottom),
            std::min(right, other.right), std::min(top, other.top)};
  }
};

}  // namespace ingot::pipeline
