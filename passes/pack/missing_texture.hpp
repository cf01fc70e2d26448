// The game's magenta and black "missingno" texture.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/texture/texture.hpp"

namespace ingot {

inline Texture missing_texture() {
  constexpr int side = 16;
  constexpr std::uint32_t black = 0xff000000;
  constexpr std::uint32_t magenta = 0xfff800f8;
  std::vector<std::uint32_t> texels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      texels.push_back((x < side / 2) == (y < side / 2) ? black : magenta);
    }
  }
  return Texture::from_words(Format::Rgba8, side, side, texels);
}

}  // namespace ingot
