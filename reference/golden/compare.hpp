// Exact comparison of pictures: all four channels, also under alpha 0.
#pragma once

#include <cstdint>
#include <string>

#include "raster/texture/texture.hpp"

namespace ingot {

struct Comparison {
  /// Between pictures of different sizes, all the pixels of the larger.
  std::int64_t differing_pixels = 0;
  /// How many differ, by how much, and the first from the top left; or that the sizes differ.
  std::string summary;

  [[nodiscard]] bool equal() const { return differing_pixels == 0; }
};

/// Floats are compared by their bits. An RGBA8 image may stand for another format, as `as_picture`
/// gives it.
Comparison compare_pictures(const Texture& expected, const Texture& actual);

}  // namespace ingot
