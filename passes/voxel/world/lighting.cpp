#include "passes/voxel/world/lighting.hpp"

namespace ingot::voxel {
namespace {

/// Levels lost on entering a cell, beyond the one of every step.
int absorption_of(BlockShape shape) {
  if (shape == BlockShape::Solid) return max_light;
  return shape == BlockShape::Leaves ? 1 : 0;
}

bool stops_direct_sun(BlockShape shape) {
  return shape == BlockShape::Solid || shape == BlockShape::Leaves || shape == BlockShape::Liquid;
}

/// The column and all that can light it, within solid walls that spare the flood any bounds check.
class LightWindow {
 public:
  explicit LightWindow(const Neighbourhood<BlockColumn>& blocks) {
    for (const auto& column : blocks.columns) ground_top_ = std::max(ground_top_, column->top());
    // Sky above the highest block lets light spread as far as it can reach.
    layers_ = ground_top_ + max_light;
    pillar_cells_ = layers_ + 2;
    blocks_.assign(std::size_t{side} * side * pillar_cells_, Block::Stone);
    light_.assign(blocks_.size(), 0);
    for_each_pillar([&](int x, int z) {
      blocks.read(x, 0, z, std::span(blocks_).subspan(cell_at(x, 0, z), layers_));
    });
  }

  LightColumn light() && {
    for_each_pillar([&](int x, int z) { let_sun_in(x, z); });
    for_each_pillar([&](int x, int z) { queue_sunlit_edge(x, z); });
    flood(sun_channel);

    std::vector<int> sources;
    for_each_pillar([&](int x, int z) {
      for (int cell = cell_at(x, 0, z); cell < cell_at(x, sun_floor(x, z), z); ++cell) {
        if (info_of(blocks_[cell]).glow > 0) sources.push_back(cell);
      }
    });
    for (int channel = 0; channel < sun_channel; ++channel) {
      for (const int cell : sources) raise(cell, channel, info_of(blocks_[cell]).emission[channel]);
      flood(channel);
    }
    return middle_column();
  }

 private:
  static constexpr int margin = light_reach + 1;
  static constexpr int side = chunk_side + 2 * margin;

  static void for_each_pillar(const auto& visit) {
    for (int z = -light_reach; z < chunk_side + light_reach; ++z) {
      for (int x = -light_reach; x < chunk_side + light_reach; ++x) visit(x, z);
    }
  }

  static int pillar_at(int x, int z) { return (z + margin) * side + x + margin; }
  [[nodiscard]] int cell_at(int x, int y, int z) const {
    return pillar_at(x, z) * pillar_cells_ + y + 1;
  }
  [[nodiscard]] int sun_floor(int x, int z) const { return sun_floors_[pillar_at(x, z)]; }

  void let_sun_in(int x, int z) {
    int floor = ground_top_;
    while (floor > 0 && !stops_direct_sun(info_of(blocks_[cell_at(x, floor - 1, z)]).shape))
      --floor;
    sun_floors_[pillar_at(x, z)] = floor;
    std::fill_n(light_.begin() + cell_at(x, floor, z), layers_ - floor, full_sun);
  }

  /// Only the sunlit cells that touch a shaded one have light to pass on.
  void queue_sunlit_edge(int x, int z) {
    const int end = std::max({sun_floor(x, z) + 1, sun_floor(x - 1, z), sun_floor(x + 1, z),
                              sun_floor(x, z - 1), sun_floor(x, z + 1)});
    for (int y = sun_floor(x, z); y < end; ++y) queue_.push_back(cell_at(x, y, z));
  }

  void raise(int cell, int channel, int level) {
    const int gain = level - level_of(light_[cell], channel);
    if (gain <= 0) return;
    light_[cell] += static_cast<Light>(gain << 4 * channel);
    queue_.push_back(cell);
  }

  void flood(int channel) {
    const int row = side * pillar_cells_;
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const int cell = queue_[next];
      const int level = level_of(light_[cell], channel) - 1;
      for (const int step : {-1, 1, -pillar_cells_, pillar_cells_, -row, row}) {
        raise(cell + step, channel, level - absorption_of(info_of(blocks_[cell + step]).shape));
      }
    }
    queue_.clear();
  }

  [[nodiscard]] LightColumn middle_column() const {
    OpenColumn<Light> column;
    const int known = std::min(layers_, world_height);
    for (int z = 0; z < chunk_side; ++z) {
      for (int x = 0; x < chunk_side; ++x) {
        const std::span<Light> pillar = column.pillar(x, z);
        std::copy_n(light_.begin() + cell_at(x, 0, z), known, pillar.begin());
        std::ranges::fill(pillar.subspan(known), full_sun);
      }
    }
    return LightColumn(column);
  }

  int ground_top_ = 0;
  int layers_ = 0;
  int pillar_cells_ = 0;
  std::vector<Block> blocks_;
  std::vector<Light> light_;
  /// For each pillar, the lowest cell in direct sun.
  std::array<int, std::size_t{side} * side> sun_floors_{};
  std::vector<int> queue_;
};

}  // namespace

LightColumn light_column(const Neighbourhood<BlockColumn>& blocks) {
  return LightWindow(blocks).light();
}

}  // namespace ingot::voxel
