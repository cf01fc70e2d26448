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
      int ray_x = x;
      int ray_z = z;
      for (std::int16_t y = 0; const Block block : column) {
        if (block != Block::Air) {
          const BlockInfo& info = info_of(block);
          if (info.shape == BlockShape::Liquid) liquid_[here] = y;
          if (casts_shade(info.shape)) {
            roof_[here] = y;
            std::int16_t& highest = sun_roof_[static_cast<std::size_t>(ray_z) * grid.side() + ray_x];
            highest = std::max(highest, y);
          }
        }
        // Wrapped by hand: a division for every cell would cost more than all the rest.
        ray_x = ray_x + 1 == grid.side() ? 0 : ray_x + 1;
        ray_z = (ray_z == 0 ? grid.side() : ray_z) - 1;
        ++y;
      }
    }
  }
}

void SkyLight::read_column(int x, int bottom, int z, std::span<std::uint8_t> levels) const {
  const std::size_t here = grid_->column_index(x, z);
  for (int y = bottom; std::uint8_t& level : levels) {
    const int loss = (y < roof_[here] ? 1 : 0) +
                     (y < sun_roof_[grid_->column_index(x + y, z - y)] ? 2 : 0) +
                     std::max(liquid_[here] - y, 0);
    level = static_cast<std::uint8_t>(std::max(max_light_level - loss, 0));
    ++y;
  }
}

}  // namespace ingot
