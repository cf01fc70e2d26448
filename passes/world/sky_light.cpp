#include "passes/world/sky_light.hpp"

#include <algorithm>

namespace ingot {

SkyLight::SkyLight(const BlockGrid& grid)
    : grid_(&grid),
      roof_(static_cast<std::size_t>(grid.side()) * grid.side(), -1),
      liquid_(roof_),
      sun_roof_(roof_) {
  for (int z = 0; z < grid.side(); ++z) {
    for (int x = 0; x < grid.side(); ++x) {
      const std::size_t here = grid.column_index(x, z);
      const std::span<const Block> column = grid.column(x, z);
      const auto height = static_cast<std::int16_t>(column.size());
      for (std::int16_t y = 0; y < height; ++y) {
        if (column[y] == Block::Air) continue;
        const BlockShape shape = info_of(column[y]).shape;
        if (shape == BlockShape::Liquid) liquid_[here] = y;
        if (casts_shade(shape)) roof_[here] = y;
        if (shape == BlockShape::Leaves) {
          std::int16_t& highest = sun_roof_[grid.column_index(x + y, z - y)];
          highest = std::max(highest, y);
        }
      }
    }
  }
}

void SkyLight::read_column(int x, int bottom, int z, std::span<std::uint8_t> levels) const {
  constexpr int max_light_level = 15;
  const std::size_t here = grid_->column_index(x, z);
  const int roof = roof_[here];
  const int liquid = liquid_[here];
  const int side = grid_->side();
  int sun_x = wrap_around(x + bottom, side);
  int sun_z = wrap_around(z - bottom, side);
  for (int y = bottom; std::uint8_t& level : levels) {
    const int loss = (y < roof ? 1 : 0) + (y < sun_roof_[sun_z * side + sun_x] ? 2 : 0) +
                     std::max(liquid - y, 0);
    sun_x = wrap_around(sun_x + 1, side);
    sun_z = wrap_around(sun_z - 1, side);
    level = static_cast<std::uint8_t>(std::max(max_light_level - loss, 0));
    ++y;
  }
}

}  // namespace ingot
