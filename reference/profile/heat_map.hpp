// Where on its target a pass spends its work, as a picture.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace ingot {

struct CostMap;

/// Red, green and blue at even steps from the least cost to the most. No cost at all is black.
inline constexpr std::array<std::array<int, 3>, 5> heat_colors{
    {{24, 26, 82}, {112, 38, 140}, {208, 62, 84}, {250, 150, 40}, {255, 248, 190}}};

struct HeatMap {
  int width = 0;
  int height = 0;
  /// Of the costliest pixel, which has the last colour. The scale is linear, from 0.
  std::uint64_t most_cost = 0;
  std::string png;
};

HeatMap paint_heat_map(const CostMap& map);

}  // namespace ingot
