#include "passes/voxel/world/generator.hpp"

#include <cstdlib>
#include <optional>

#include "passes/voxel/world/landscape.hpp"
#include "passes/world/noise.hpp"

namespace ingot::voxel {
namespace {

using Feature = Landscape::Feature;

/// At most one tree grows in a plot, so that trunks keep apart.
constexpr int plot_side = 8;
constexpr int crown_reach = 4;
/// A cottage stands in the middle of its column. No tree grows this near to it.
constexpr int yard_reach = 11;

class ColumnBuilder {
 public:
  ColumnBuilder(std::uint32_t seed, int chunk_x, int chunk_z)
      : land_(seed), left_(chunk_x * chunk_side), back_(chunk_z * chunk_side) {
    for (int z = -1; z <= chunk_side; ++z) {
      for (int x = -1; x <= chunk_side; ++x)
        heights_[z + 1][x + 1] = land_.height(left_ + x, back_ + z);
    }
  }

  BlockColumn build() && {
    for (int z = 0; z < chunk_side; ++z) {
      for (int x = 0; x < chunk_side; ++x) fill_pillar(x, z);
    }
    const std::optional<int> floor = cottage_floor();
    for (int z = -plot_side; z < chunk_side + crown_reach; z += plot_side) {
      for (int x = -plot_side; x < chunk_side + crown_reach; x += plot_side) {
        plant_plot(x, z, floor.has_value());
      }
    }
    if (floor) build_cottage({chunk_side / 2, *floor, chunk_side / 2});
    return BlockColumn(cells_);
  }

 private:
  // Here x and z are from the column's corner, and may lie outside it.

  [[nodiscard]] int height_at(int x, int z) const {
    const bool known = std::min(x, z) >= -1 && std::max(x, z) <= chunk_side;
    return known ? heights_[z + 1][x + 1] : land_.height(left_ + x, back_ + z);
  }

  [[nodiscard]] Block surface_at(int x, int z) const {
    const int slope = std::abs(height_at(x + 1, z) - height_at(x - 1, z)) +
                      std::abs(height_at(x, z + 1) - height_at(x, z - 1));
    return land_.surface(left_ + x, back_ + z, height_at(x, z), slope);
  }

  [[nodiscard]] int roll(Feature feature, int x, int z) const {
    return land_.chance(feature, left_ + x, back_ + z);
  }

  [[nodiscard]] int noise(Feature feature, int x, int z, int cell) const {
    return land_.noise(feature, left_ + x, back_ + z, cell, 2);
  }

  /// Null outside the column.
  Block* cell_at(const Vec3<int>& at) {
    const bool inside = std::min({at.x, at.y, at.z}) >= 0 && std::max(at.x, at.z) < chunk_side &&
                        at.y < world_height;
    return inside ? &cells_.pillar(at.x, at.z)[at.y] : nullptr;
  }

  void fill_box(const Vec3<int>& low, const Vec3<int>& high, Block block) {
    for (int z = low.z; z <= high.z; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        for (int y = low.y; y <= high.y; ++y) {
          if (Block* cell = cell_at({x, y, z})) *cell = block;
        }
      }
    }
  }

  void fill_pillar(int x, int z) {
    const std::span<Block> pillar = cells_.pillar(x, z);
    const int height = height_at(x, z);
    const Block surface = surface_at(x, z);
    const auto fill_up_to = [&](int top, Block block) {
      std::ranges::fill(pillar.first(top), block);
    };
    fill_up_to(sea_level, Block::Water);
    fill_up_to(height, surface);
    if (surface == Block::Grass) fill_up_to(height - 1, Block::Soil);
    fill_up_to(height - (surface == Block::Snow ? 1 : 3), Block::Stone);

    const int luck = roll(Feature::Plants, x, z);
    if (surface == Block::Grass) {
      pillar[height] = meadow_plant(x, z, luck);
    } else if (height == sea_level && luck < noise(Feature::Meadows, x, z, 12) - 2100) {
      std::ranges::fill(pillar.subspan(height, 1 + luck % 2), Block::Reeds);
    } else if (surface == Block::Stone && luck < 3) {
      std::ranges::fill(pillar.subspan(height, 1 + luck), Block::Crystal);
    }
  }

  [[nodiscard]] Block meadow_plant(int x, int z, int luck) const {
    constexpr std::array flowers{Block::Poppy, Block::Dandelion, Block::Cornflower};
    const int lushness = noise(Feature::Meadows, x, z, 20);
    if (luck < std::max((lushness - 2300) / 2, noise_one / 24)) {
      return flowers[(noise(Feature::Plants, x, z, 24) + luck % 512) / 700 % flowers.size()];
    }
    return luck < noise_one / 24 + lushness / 2 ? Block::TallGrass : Block::Air;
  }

  void plant_plot(int plot_x, int plot_z, bool has_cottage) {
    const int luck = roll(Feature::Trees, plot_x, plot_z);
    const int x = plot_x + luck % 6;
    const int z = plot_z + luck / 6 % 6;
    const int density = smooth_ramp(1500, 2500, noise(Feature::Woods, x, z, 72)) + noise_one / 16;
    const bool in_yard = has_cottage && std::max(std::abs(x - chunk_side / 2),
                                                 std::abs(z - chunk_side / 2)) <= yard_reach;
    if (roll(Feature::Woods, x, z) > density || in_yard || surface_at(x, z) != Block::Grass) return;

    const Vec3<int> root{x, height_at(x, z), z};
    const int extra = luck / 36 % 4;
    if (root.y + 3 * (luck / 144 % 6) > sea_level + 22) {
      grow_spruce(root, 9 + 2 * extra);
    } else if (luck / 144 % 4 == 0) {
      grow_crown(root, 7 + extra, 8, 4, Block::BirchLog, Block::BirchLeaves);
    } else {
      grow_crown(root, 5 + extra, 12 + 2 * extra, 3, Block::OakLog, Block::OakLeaves);
    }
  }

  /// A ragged disc, which leaves the ground and other trees alone.
  void spread_leaves(const Vec3<int>& centre, int radius_squared, Block leaves) {
    for (int dz = -crown_reach; dz <= crown_reach; ++dz) {
      for (int dx = -crown_reach; dx <= crown_reach; ++dx) {
        const Vec3<int> at{centre.x + dx, centre.y, centre.z + dz};
        Block* cell = cell_at(at);
        if (cell == nullptr || (*cell != Block::Air && info_of(*cell).shape != BlockShape::Plant))
          continue;
        const int ragged = roll(Feature::Trees, at.x + 7 * at.y, at.z) % (radius_squared / 3 + 1);
        if (dx * dx + dz * dz + ragged <= radius_squared) *cell = leaves;
      }
    }
  }

  /// An ellipsoid around the top of the trunk.
  void grow_crown(const Vec3<int>& root, int trunk, int radius_squared, int height, Block log,
                  Block leaves) {
    fill_box(root, {root.x, root.y + trunk - 1, root.z}, log);
    // The top layer is a small cap, and the bottom one is cut off.
    const int reach_squared = height * (height + 1);
    for (int dy = 1 - height; dy <= height; ++dy) {
      const int layer = radius_squared * (reach_squared - dy * dy) / reach_squared;
      spread_leaves({root.x, root.y + trunk + dy, root.z}, layer, leaves);
    }
  }

  /// A cone of tiers, each wide at its foot.
  void grow_spruce(const Vec3<int>& root, int trunk) {
    fill_box(root, {root.x, root.y + trunk - 1, root.z}, Block::SpruceLog);
    for (int down = 0; down < trunk; ++down) {
      const int layer = down % 2 == 0 ? down * down / 14 + down / 2 : down / 3;
      spread_leaves({root.x, root.y + trunk + 1 - down, root.z}, std::min(layer, 14),
                    Block::SpruceLeaves);
    }
  }

  /// Some columns have a cottage, if their middle is low and level grass.
  [[nodiscard]] std::optional<int> cottage_floor() const {
    constexpr int middle = chunk_side / 2;
    const int floor = height_at(middle, middle);
    if (roll(Feature::Cottages, 0, 0) > noise_one / 2 || floor > sea_level + 8 ||
        surface_at(middle, middle) != Block::Grass) {
      return std::nullopt;
    }
    for (const int z : {middle - 5, middle + 5}) {
      for (const int x : {middle - 5, middle + 5}) {
        if (std::abs(height_at(x, z) - floor) > 2 || height_at(x, z) < sea_level)
          return std::nullopt;
      }
    }
    return floor;
  }

  void build_cottage(const Vec3<int>& middle) {
    const bool turned = roll(Feature::Cottages, 1, 0) % 2 == 0;
    const auto place = [&](const Vec3<int>& at) {
      return middle + (turned ? Vec3<int>{at.z, at.y, at.x} : at);
    };
    const auto box = [&](const Vec3<int>& low, const Vec3<int>& high, Block block) {
      fill_box(place(low), place(high), block);
    };
    box({-4, -3, -3}, {4, 0, 3}, Block::Bricks);
    box({-4, 1, -3}, {4, 4, 3}, Block::Planks);
    box({-2, 2, -3}, {2, 3, 3}, Block::Glass);
    box({-4, 2, -1}, {4, 3, 1}, Block::Glass);
    box({-3, 1, -2}, {3, 4, 2}, Block::Air);
    for (int tier = 0; tier <= 4; ++tier) {
      box({-5, 4 + tier, tier - 4}, {5, 4 + tier, 4 - tier}, Block::RoofTiles);
      box({-5, 4 + tier, tier - 3}, {5, 4 + tier, 3 - tier}, Block::Air);
      box({-4, 4 + tier, tier - 3}, {4, 4 + tier, 3 - tier}, Block::Planks);
    }
    for (const int side : {-1, 1}) {
      box({4 * side, 1, -3}, {4 * side, 4, -3}, Block::SpruceLog);
      box({4 * side, 1, 3}, {4 * side, 4, 3}, Block::SpruceLog);
      box({0, 2, 3 * side}, {0, 3, 3 * side}, Block::Planks);
      box({4 * side, 5, 0}, {4 * side, 5, 0}, Block::Lamp);
      box({2 * side, 3, 0}, {2 * side, 3, 0}, Block::Lamp);
    }
    box({0, 1, 3}, {0, 2, 3}, Block::Air);
    box({2, 5, -2}, {2, 9, -2}, Block::Bricks);
    box({3, -3, 7}, {3, 2, 7}, Block::SpruceLog);
    box({3, 3, 7}, {3, 3, 7}, Block::Lamp);
    box({0, 10, 0}, {0, 10, 0}, Block::Marker);
  }

  Landscape land_;
  int left_;
  int back_;
  /// With one more all round, for slopes.
  std::array<std::array<int, chunk_side + 2>, chunk_side + 2> heights_{};
  OpenColumn<Block> cells_;
};

BlockColumn flat_column() {
  OpenColumn<Block> cells;
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      const std::span<Block> ground = cells.pillar(x, z).first(sea_level);
      std::ranges::fill(ground, Block::Stone);
      std::ranges::fill(ground.last(3), Block::Soil);
      ground.back() = Block::Grass;
    }
  }
  return BlockColumn(cells);
}

}  // namespace

BlockColumn generate_column(const WorldOptions& options, int chunk_x, int chunk_z) {
  if (options.landform == Landform::Flat) return flat_column();
  return ColumnBuilder(options.seed, chunk_x, chunk_z).build();
}

}  // namespace ingot::voxel
