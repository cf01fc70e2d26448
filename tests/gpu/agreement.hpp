// Runs one frame on Ingot and on a GPU back end, whose drivers share none of its code, and compares
// what they leave.
#pragma once

#include "bench/images.hpp"
#include "tests/gpu/frames.hpp"

namespace ingot {

/// What the APIs leave to the driver in one frame. The default is nothing.
struct Latitude {
  /// In each channel. Relative, for values above 1.
  float error = 0;
  /// Of the pixels, which may lie on the other side of an edge or a threshold.
  float outlier_share = 0;
};

inline constexpr float unorm8_step = 1.001F / 255;

class CpuAndGpu : public WithGpu {
 protected:
  /// In every target. Fails too if no target holds a picture, since then nothing was checked.
  testing::AssertionResult agree(const Frame& frame, const Latitude& latitude = {});

  Vec4<float> random_vec4(float low, float high) {
    return make_vec<4>([&](int) { return random.between(low, high); });
  }
  /// Every texel of every level is random, in [0, 1].
  std::shared_ptr<const Texture> random_texture(Format format, int width, int height,
                                                int levels = 1);

  std::unique_ptr<Backend> cpu = make_backend();
  bench::Random random{1};
};

}  // namespace ingot
