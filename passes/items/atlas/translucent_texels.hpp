// Where a sprite has texels that are neither clear nor opaque, in any frame that it shows.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/items/atlas/sprite_image.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot {

/// A summed-area table, since each of a model's many faces may ask about most of a large sprite.
class TranslucentTexels {
 public:
  explicit TranslucentTexels(const SpriteImage& image);

  /// In fractions of the sprite. A texel counts if the rectangle covers any of it.
  [[nodiscard]] bool any_between(Vec2<float> low, Vec2<float> high) const;

 private:
  /// How many lie left of `x` and above `y`.
  [[nodiscard]] std::uint32_t count_before(int x, int y) const;

  Vec2<int> size_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace ingot
