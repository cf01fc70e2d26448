#include "passes/world/valley.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "passes/world/noise.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

constexpr std::uint32_t valley_seed = 1;
/// The first layer above the water.
constexpr int lake_level = 8;
constexpr int tree_line = 23;
constexpr int snow_line = 32;
/// Heights and distances are worked out in these steps to a block.
constexpr int height_steps = 64;

/// Each use of noise has a seed of its own.
enum class Feature : std::uint8_t {
  DriftX,
  DriftZ,
  Crags,
  Hills,
  Soil,
  Woods,
  Trees,
  Meadow,
  Plants
};

/// A round region, which repeats with the grid.
struct Landform {
  int x = 0;
  int z = 0;
  /// It has its full effect inside the first radius, and none outside the second.
  int inner_radius = 0;
  int outer_radius = 0;
  int height = 0;

  /// From 0 to `noise_one`, in a straight slope. `drift` displaces the point, in steps.
  [[nodiscard]] int weight_at(int at_x, int at_z, Vec2<int> drift = {}) const {
    const auto nearest = [](int offset) {
      return (wrap_around(offset + valley_side / 2, valley_side) - valley_side / 2) * height_steps;
    };
    const int across = nearest(at_x - x) + drift.x;
    const int along = nearest(at_z - z) + drift.y;
    // A square root is correctly rounded everywhere.
    const auto distance = static_cast<int>(std::sqrt(across * across + along * along));
    return std::clamp((outer_radius * height_steps - distance) * (noise_one / height_steps) /
                          (outer_radius - inner_radius),
                      0, noise_one);
  }
};

constexpr std::array<Landform, 6> mountains{{
    {34, 75, 3, 34, 48},
    {10, 86, 2, 22, 37},
    {-60, 60, 2, 28, 42},
    {66, 52, 3, 28, 40},
    {-24, -64, 3, 38, 48},
    {70, -44, 3, 32, 40},
}};
constexpr std::array<Landform, 4> lakes{{
    {2, 34, 4, 26, 2},
    {-20, 60, 2, 22, 3},
    {-22, 27, 2, 20, 3},
    {-66, -20, 4, 30, 2},
}};
constexpr Landform islet{-9, 40, 2, 9, lake_level + 2};
constexpr Landform knoll{5, 0, 6, 21, valley_start_height};
/// No tree grows here, so that the lake can be seen.
constexpr Landform clearing{-2, 4, 23, 24};

struct Flower {
  int x = 0;
  int z = 0;
  Block kind = Block::Air;
};

constexpr std::array<Flower, 6> foreground_flowers{{
    {5, 5, Block::Cornflower},
    {7, 6, Block::Poppy},
    {4, 6, Block::Dandelion},
    {-1, 5, Block::Poppy},
    {-3, 4, Block::OxeyeDaisy},
    {-4, 5, Block::Poppy},
}};

class ValleyBuilder {
 public:
  BlockGrid build() && {
    for_each_column([&](int x, int z) { heights_[grid_.column_index(x, z)] = shape_at(x, z); });
    for_each_column([&](int x, int z) { fill_column(x, z); });
    plant_woods();
    grow_oak(islet.x, islet.z, 5, Block::OakLog, Block::OakLeaves);
    grow_oak(15, 13, 9, Block::BirchLog, Block::BirchLeaves);
    grow_oak(-17, 12, 6, Block::OakLog, Block::OakLeaves);
    for (const auto& [x, z, flower] : foreground_flowers) {
      grid_.column(x, z)[height_at(x, z)] = flower;
    }
    return std::move(grid_);
  }

 private:
  template <class Visit>
  static void for_each_column(const Visit& visit) {
    parallel_for_each_index(valley_side, [&](std::size_t z) {
      for (int x = 0; x < valley_side; ++x) visit(x, static_cast<int>(z));
    });
  }

  static std::uint32_t seed_of(Feature feature) {
    return valley_seed * 16 + static_cast<std::uint32_t>(feature);
  }

  template <int CellSize>
  static int noise(Feature feature, int x, int z) {
    static_assert(valley_side % CellSize == 0, "the noise must repeat with the grid");
    constexpr NoiseAxis axis{CellSize, valley_side / CellSize};
    return value_noise(seed_of(feature), x, z, axis, axis);
  }

  static int chance(Feature feature, int x, int z) { return white_noise(seed_of(feature), x, z); }

  [[nodiscard]] int height_at(int x, int z) const { return heights_[grid_.column_index(x, z)]; }

  static int shape_at(int x, int z) {
    const auto up_to = [](int blocks, int fraction) {
      return mix_by_fraction(0, blocks * height_steps, fraction);
    };
    const auto drift_of = [&](Feature feature) {
      return up_to(12, noise<16>(feature, x, z)) - 6 * height_steps;
    };
    const Vec2<int> drift{drift_of(Feature::DriftX), drift_of(Feature::DriftZ)};
    int height =
        (2 * lake_level + 3) * height_steps / 2 + up_to(3, noise<24>(Feature::Hills, x, z));
    const auto level_to = [&](const Landform& landform, int weight) {
      height = mix_by_fraction(height, landform.height * height_steps + height_steps / 8, weight);
    };
    for (const Landform& lake : lakes) level_to(lake, lake.weight_at(x, z, drift));
    const int crag = std::abs(2 * noise<12>(Feature::Crags, x, z) - noise_one);
    for (const Landform& mountain : mountains) {
      const int weight = mountain.weight_at(x, z, drift);
      // Gentle at the foot, and furrowed higher up.
      level_to(mountain, smooth_ramp(0, 3 * noise_one / 2, weight) * 4 / 3);
      height -= up_to(7, weight * weight / noise_one * crag / noise_one);
    }
    level_to(islet, islet.weight_at(x, z, {drift.x / 3, drift.y / 3}));
    level_to(knoll, knoll.weight_at(x, z));
    return height / height_steps;
  }

  [[nodiscard]] Block surface_at(int x, int z) const {
    const int height = height_at(x, z);
    const int patch = mix_by_fraction(0, 6, noise<6>(Feature::Soil, x, z));
    if (height < lake_level - 2 - patch) return Block::Gravel;
    if (height <= lake_level) return Block::Sand;
    if (height > snow_line - patch) return Block::Snow;
    return height > tree_line - patch ? Block::Stone : Block::GrassBlock;
  }

  // Plants cost four quads each, so most grow where they are seen large.
  static Block plant_at(int x, int z) {
    constexpr std::array flowers{Block::Poppy, Block::OxeyeDaisy, Block::Dandelion,
                                 Block::Cornflower};
    // What a scenario puts in front of the player stays in plain view.
    const int ahead = wrap_around(z + 2, valley_side) - 2;
    if (wrap_around(x + 2, valley_side) <= 5 && ahead <= 4) return Block::Air;
    const int roll = chance(Feature::Plants, x, z);
    const int lushness = noise<8>(Feature::Meadow, x, z) / 32 + knoll.weight_at(x, z) / 5;
    if (roll < lushness) return flowers[roll % flowers.size()];
    return roll < 2 * lushness ? Block::ShortGrass : Block::Air;
  }

  void fill_column(int x, int z) {
    const std::span<Block> column = grid_.column(x, z);
    const int height = height_at(x, z);
    const Block surface = surface_at(x, z);
    const auto fill_up_to = [&](int top, Block block) {
      std::ranges::fill(column.first(std::max(top, 0)), block);
    };
    fill_up_to(lake_level, Block::Water);
    fill_up_to(height, surface);
    if (surface == Block::GrassBlock) {
      fill_up_to(height - 1, Block::Dirt);
      column[height] = plant_at(x, z);
    }
    fill_up_to(height - 3, Block::Stone);
  }

  // At most one tree to a plot, so that trunks keep apart.
  void plant_woods() {
    constexpr int plot = 6;
    for (int plot_z = 0; plot_z < valley_side; plot_z += plot) {
      for (int plot_x = 0; plot_x < valley_side; plot_x += plot) {
        const int roll = chance(Feature::Trees, plot_x, plot_z);
        const int x = plot_x + roll % 4;
        const int z = plot_z + roll / 4 % 4;
        const int height = height_at(x, z);
        if (roll > noise<24>(Feature::Woods, x, z) - noise_one / 16 ||
            clearing.weight_at(x, z) > 0 || grid_.column(x, z)[height - 1] != Block::GrassBlock) {
          continue;
        }
        const int extra = roll / 16 % 3;
        if (height + extra > 12) {
          grow_spruce(x, z, 7 + extra);
        } else if (roll / 64 % 3 == 0) {
          grow_oak(x, z, 5 + extra, Block::BirchLog, Block::BirchLeaves);
        } else {
          grow_oak(x, z, 4 + extra, Block::OakLog, Block::OakLeaves);
        }
      }
    }
  }

  /// A ragged disc, which leaves the ground and other trees alone.
  void spread_leaves(int x, int y, int z, int radius_squared, Block leaves) {
    for (int dz = -3; dz <= 3; ++dz) {
      for (int dx = -3; dx <= 3; ++dx) {
        const int margin = radius_squared - dx * dx - dz * dz;
        if (margin < 0) continue;
        const bool on_rim = margin == 0 && radius_squared > 1;
        if (on_rim && chance(Feature::Trees, x + dx + 7 * y, z + dz) % 3 == 0) continue;
        Block& cell = grid_.column(x + dx, z + dz)[y];
        if (cell == Block::Air) cell = leaves;
      }
    }
  }

  void grow_oak(int x, int z, int trunk, Block log, Block leaves) {
    const int base = height_at(x, z);
    std::ranges::fill(grid_.column(x, z).subspan(base, trunk), log);
    for (int y = base + trunk - 2; const int radius_squared : {5, 8, 5, 2}) {
      spread_leaves(x, y++, z, radius_squared, leaves);
    }
  }

  void grow_spruce(int x, int z, int trunk) {
    const int base = height_at(x, z);
    std::ranges::fill(grid_.column(x, z).subspan(base, trunk), Block::SpruceLog);
    for (int y = base + trunk + 1; const int radius_squared : {0, 0, 1, 2, 1, 5, 2, 6}) {
      spread_leaves(x, y--, z, radius_squared, Block::SpruceLeaves);
    }
  }

  BlockGrid grid_{valley_side, valley_height};
  std::vector<int> heights_ = std::vector<int>(std::size_t{valley_side} * valley_side);
};

}  // namespace

BlockGrid generate_valley() { return ValleyBuilder().build(); }

}  // namespace ingot
