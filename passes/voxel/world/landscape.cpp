#include "passes/voxel/world/landscape.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "passes/voxel/world/world_options.hpp"
#include "passes/world/noise.hpp"

namespace ingot::voxel {
namespace {

/// Heights are worked out in these steps to a block.
constexpr int height_steps = 64;
constexpr int tree_line = 68;
constexpr int snow_line = 86;
/// Leaves room for crystals.
constexpr int highest_ground = world_height - 4;

/// Turns by the angle of a 3-4-5 triangle and scales by 5, so that no two octaves share axes.
std::pair<int, int> turned(int x, int z) { return {4 * x - 3 * z, 3 * x + 4 * z}; }

/// 1 where noise crosses its middle, which it does along winding lines.
int crest_of(int noise) { return noise_one - std::abs(2 * noise - noise_one); }

}  // namespace

std::uint32_t Landscape::seed_of(Feature feature, int octave) const {
  // Scrambled, since the top bits of a plain multiple would be lost.
  return (seed_ * 0x01000193U) ^ (static_cast<std::uint32_t>(feature) * 8 + octave) * 0x632be5abU;
}

int Landscape::noise(Feature feature, int x, int z, int cell, int octaves) const {
  const auto [turned_x, turned_z] = turned(x, z);
  int sum = 0;
  for (int octave = 0; octave < octaves; ++octave, cell /= 2) {
    const std::uint32_t seed = seed_of(feature, octave);
    sum = 2 * sum + (octave % 2 == 0 ? value_noise(seed, turned_x, turned_z, 5 * cell)
                                     : value_noise(seed, x, z, cell));
  }
  return sum / ((1 << octaves) - 1);
}

int Landscape::chance(Feature feature, int x, int z) const {
  return white_noise(seed_of(feature, 7), x, z);
}

// Small ridges grow only on the larger ones, which leaves the valleys smooth.
int Landscape::ridges(int x, int z) const {
  const int large = crest_of(noise(Feature::Ridges, x, z, 96));
  const int medium = crest_of(noise(Feature::Ridges, z, x, 40));
  const int small = crest_of(noise(Feature::Ridges, -x, z, 14));
  return mix_by_fraction(0, (9 * large + 5 * medium + 2 * small) / 16, (noise_one + large) / 2);
}

int Landscape::height(int x, int z) const {
  const auto up_to = [](int blocks, int fraction) {
    return mix_by_fraction(0, blocks * height_steps, fraction);
  };
  const int warped_x = x + mix_by_fraction(-20, 20, noise(Feature::WarpX, x, z, 64));
  const int warped_z = z + mix_by_fraction(-20, 20, noise(Feature::WarpZ, x, z, 64));
  const int land = noise(Feature::Land, warped_x, warped_z, 176, 3);
  const int hills = noise(Feature::Hills, x, z, 44, 3);

  int height = (sea_level - 16) * height_steps + up_to(34, land) + up_to(5, hills);
  height += up_to(14, mix_by_fraction(0, hills, smooth_ramp(1600, 2400, land)));
  const int mountains = smooth_ramp(2150, 3100, land);
  if (mountains > 0) height += up_to(64, mix_by_fraction(0, ridges(x, z), mountains));

  const int river = crest_of(noise(Feature::Rivers, warped_x, warped_z, 208, 2));
  const int valley = mix_by_fraction(0, smooth_ramp(3400, 4060, river), noise_one - mountains);
  height = mix_by_fraction(height, std::min(height, (sea_level - 3) * height_steps), valley);
  return std::min(height / height_steps, highest_ground);
}

Block Landscape::surface(int x, int z, int height, int slope) const {
  const int patch = mix_by_fraction(0, 12, noise(Feature::Patches, x, z, 12, 2));
  if (height < sea_level - patch) return Block::Gravel;
  if (height < sea_level + patch / 5) return Block::Sand;
  if (height > snow_line - patch + slope) return Block::Snow;
  if (height + 4 * slope > tree_line + 2 * patch || slope > 6) return Block::Stone;
  return Block::Grass;
}

Climate Landscape::climate(int x, int z) const {
  const auto byte_of = [&](Feature feature, int cell) {
    return mix_by_fraction(0, 255, smooth_ramp(0, noise_one, noise(feature, x, z, cell, 2)));
  };
  return {.temperature = 112 + byte_of(Feature::Temperature, 120) * 9 / 16,
          .rain = byte_of(Feature::Rain, 56)};
}

}  // namespace ingot::voxel
