#include "passes/voxel/cloud_noise.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "passes/world/noise.hpp"

namespace ingot::voxel {
namespace {

Texture make_cloud_noise() {
  constexpr int side = 256;
  std::vector<std::uint32_t> texels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      int sum = 0;
      int amplitude = 140;
      for (int cell = 32; cell >= 2; cell /= 2) {
        const NoiseAxis axis{cell, side / cell};
        // Octaves are shifted, so that their lattices do not line up.
        const int shift = 5 * cell / 3;
        sum += (value_noise(cell, x + shift, y - shift, axis, axis) - noise_one / 2) * amplitude;
        amplitude = amplitude * 9 / 16;
      }
      texels.push_back(std::clamp(128 + sum / noise_one, 0, 255) * 0x01010101U);
    }
  }
  return Texture::from_words(Format::Rgba8, side, side, texels);
}

}  // namespace

Input cloud_noise() {
  static const auto texture = std::make_shared<const Texture>(make_cloud_noise());
  return {"CloudNoise",
          texture,
          {.min_filter = Filter::Linear,
           .mag_filter = Filter::Linear,
           .wrap_s = Wrap::Repeat,
           .wrap_t = Wrap::Repeat}};
}

}  // namespace ingot::voxel
