#include "passes/world/valley.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "passes/world/noise.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

/// The first layer above the water.
constexpr int lake_level = 8;
constexpr int lake_centre_z = 34;
constexpr int tree_line = 30;
constexpr int snow_line = 38;
/// Heights are worked out in these steps to a block.
constexpr int height_steps = 64;

/// Each use of noise has a seed of its own.
enum class Feature : std::uint8_t { Shore, Peaks, Hills, Bumps, Soil, Woods, Trees, Meadow, Plants };

struct Landform {
  int x = 0;
  int z = 0;
  /// It has its full height inside the first radius, and none outside the second.
  int inner_radius = 0;
  int outer_radius = 0;

  [[nodiscard]] int weight_at(int at_x, int at_z) const {
    const auto square_of_offset = [](int offset) {
      const int nearest = wrap_around(offset + valley_side / 2, valley_side) - valley_side / 2;
      return nearest * nearest;
    };
    return smooth_ramp(outer_radius * outer_radius, inner_radius * inner_radius,
                       square_of_offset(at_x - x) + square_of_offset(at_z - z));
  }
};

constexpr Landform lake_basin{0, lake_centre_z, 8, 36};
constexpr Landform lowland{0, lake_centre_z - 12, 34, 66};
constexpr Landform mountain_pass{-26, 78, 4, 34};
constexpr Landform islet{-8, 36, 1, 7};
constexpr Landform knoll_foot{2, -6, 8, 20};
constexpr Landform knoll_top{1, -1, 5, 9};
/// No tree grows here, so that the lake can be seen.
constexpr Landform clearing{0, 8, 17, 18};

class ValleyBuilder {
 public:
  explicit ValleyBuilder(std::uint32_t seed) : seed_(seed) {}

  BlockGrid build() && {
    for_each_column([&](int x, int z) { heights_[grid_.column_index(x, z)] = shape_at(x, z); });
    for_each_column([&](int x, int z) { fill_column(x, z); });
    plant_woods();
    grow_oak(islet.x, islet.z, 5, Block::OakLog, Block::OakLeaves);
    grow_oak(12, 11, 6, Block::BirchLog, Block::BirchLeaves);
    grow_oak(-15, 14, 5, Block::OakLog, Block::OakLeaves);
    return std::move(grid_);
  }

 private:
  template <class Visit>
  static void for_each_column(const Visit& visit) {
    parallel_for_each_index(valley_side, [&](std::size_t z) {
      for (int x = 0; x < valley_side; ++x) visit(x, static_cast<int>(z));
    });
  }

  [[nodiscard]] std::uint32_t seed_of(Feature feature) const {
    return seed_ * 16 + static_cast<std::uint32_t>(feature);
  }

  template <int CellSize>
  [[nodiscard]] int noise(Feature feature, int x, int z) const {
    static_assert(valley_side % CellSize == 0, "the noise must repeat with the grid");
    constexpr NoiseAxis axis{CellSize, valley_side / CellSize};
    return value_noise(seed_of(feature), x, z, axis, axis);
  }

  [[nodiscard]] int chance(Feature feature, int x, int z) const {
    return white_noise(seed_of(feature), x, z);
  }

  [[nodiscard]] int height_at(int x, int z) const { return heights_[grid_.column_index(x, z)]; }

  [[nodiscard]] int shape_at(int x, int z) const {
    const auto up_to = [](int blocks, int fraction) {
      return mix_by_fraction(0, blocks * height_steps, fraction);
    };
    const int crest = noise_one - std::abs(2 * noise<32>(Feature::Peaks, x, z) - noise_one);
    const int hills = noise<16>(Feature::Hills, x, z);
    int height = 14 * height_steps + up_to(24, crest) + up_to(12, hills);
    const auto level_to = [&](int target, const Landform& landform) {
      height = mix_by_fraction(height, target, landform.weight_at(x, z));
    };
    level_to(10 * height_steps + up_to(6, hills), mountain_pass);
    level_to(9 * height_steps + up_to(7, hills), lowland);
    level_to(height_steps + up_to(4, noise<12>(Feature::Shore, x, z)), lake_basin);
    level_to((lake_level + 2) * height_steps, islet);
    level_to((valley_start_height - 2) * height_steps, knoll_foot);
    height += up_to(2, noise<6>(Feature::Bumps, x, z)) - height_steps;
    level_to(valley_start_height * height_steps + height_steps / 4, knoll_top);
    return height / height_steps;
  }

  [[nodiscard]] Block surface_at(int x, int z) const {
    const int height = height_at(x, z);
    const int patch = mix_by_fraction(0, 6, noise<6>(Feature::Soil, x, z));
    if (height < lake_level - patch) return Block::Gravel;
    if (height <= lake_level) return Block::Sand;
    const int slope = std::abs(height_at(x + 1, z) - height_at(x - 1, z)) +
                      std::abs(height_at(x, z + 1) - height_at(x, z - 1));
    if (height > snow_line - patch + slope) return Block::Snow;
    if (height > valley_start_height && height + 2 * slope > tree_line + patch) return Block::Stone;
    return Block::GrassBlock;
  }

  [[nodiscard]] Block plant_at(int x, int z) const {
    constexpr std::array flowers{Block::Poppy, Block::OxeyeDaisy, Block::Dandelion,
                                 Block::Cornflower};
    const int roll = chance(Feature::Plants, x, z);
    const int lushness = noise<8>(Feature::Meadow, x, z);
    const int near_start = knoll_foot.weight_at(x, z);
    if (knoll_top.weight_at(x, z) == noise_one && std::abs(x) <= 2 && z <= 4) return Block::Air;
    if (roll < lushness / 20 + near_start / 7) return flowers[roll % flowers.size()];
    return roll < lushness / 4 + near_start / 3 ? Block::ShortGrass : Block::Air;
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
    fill_up_to(height - (surface == Block::Snow ? 1 : 3), Block::Stone);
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
        if (roll > noise<24>(Feature::Woods, x, z) + noise_one / 8 || clearing.weight_at(x, z) > 0 ||
            grid_.column(x, z)[height - 1] != Block::GrassBlock) {
          continue;
        }
        const int extra = roll / 16 % 3;
        if (height + extra > 16) {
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

  std::uint32_t seed_;
  BlockGrid grid_{valley_side, valley_height};
  std::vector<int> heights_ = std::vector<int>(std::size_t{valley_side} * valley_side);
};

}  // namespace

BlockGrid generate_valley(std::uint32_t seed) { return ValleyBuilder(seed).build(); }

}  // namespace ingot
