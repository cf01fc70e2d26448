// Seeded RGBA8 inputs, and how closely two outputs agree.
#pragma once

#include <cstdint>
#include <random>

#include "raster/texture/texture.hpp"

namespace ingot::bench {

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t word() { return engine_(); }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(word() >> 8) * 0x1p-24F;
  }

 private:
  std::mt19937 engine_;
};

/// An opaque landscape with what a photograph has: gradients, hard edges, texture and grain.
Texture photograph(int width, int height, std::uint32_t seed = 1);

/// Independent random bytes in all four channels.
Texture noise(int width, int height, std::uint32_t seed = 1);

/// A pixel's difference is that of its worst channel, out of 255.
struct Agreement {
  double exact_share = 0;
  double within_3_share = 0;
  int largest_difference = 0;
};

/// Of two RGBA8 images of one size.
Agreement agreement(const Texture& a, const Texture& b);

}  // namespace ingot::bench
