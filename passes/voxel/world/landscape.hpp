// The lie of the land, as functions of the seed and the place alone: a larger world is the smaller
// one with more around it.
#pragma once

#include <cstdint>

#include "passes/voxel/world/blocks.hpp"

namespace ingot::voxel {

/// Each from 0 to 255.
struct Climate {
  int temperature = 0;
  int rain = 0;
};

class Landscape {
 public:
  /// Each use of noise has a seed of its own.
  enum class Feature : std::uint8_t {
    WarpX,
    WarpZ,
    Land,
    Ridges,
    Hills,
    Rivers,
    Patches,
    Temperature,
    Rain,
    Woods,
    Trees,
    Meadows,
    Plants,
    Cottages,
  };

  explicit Landscape(std::uint32_t seed) : seed_(seed) {}

  /// The lowest cell above the ground.
  [[nodiscard]] int height(int x, int z) const;
  /// The ground's top block. `slope` is the rise over two blocks along x, plus that along z.
  [[nodiscard]] Block surface(int x, int z, int height, int slope) const;
  /// At sea level.
  [[nodiscard]] Climate climate(int x, int z) const;

  /// From 0 to `noise_one`: smooth at the scale of `cell` blocks, with finer octaves on top.
  [[nodiscard]] int noise(Feature feature, int x, int z, int cell, int octaves = 1) const;
  /// From 0 to `noise_one`, and unrelated from one place to the next.
  [[nodiscard]] int chance(Feature feature, int x, int z) const;

 private:
  [[nodiscard]] std::uint32_t seed_of(Feature feature, int octave) const;
  [[nodiscard]] int ridges(int x, int z) const;

  std::uint32_t seed_;
};

}  // namespace ingot::voxel
