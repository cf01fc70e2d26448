// The game's packing of rectangles into a sheet whose sides are powers of two.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ingot {

/// The game's default setting. Every sprite's slot is a whole number of the last level's texels.
inline constexpr int max_sprite_mip_level = 4;

struct SheetRectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct SheetLayout {
  int width = 0;
  int height = 0;
  /// In the order given.
  std::vector<SheetRectangle> places;
};

/// Gives a position to each of `sizes`: the tallest first, then the widest, then in the order
/// given. Nothing if the sheet would pass the limits on a texture. With `padding` texels around
/// each, slots are multiples of that instead.
std::optional<SheetLayout> pack_sheet(std::span<const SheetRectangle> sizes, int padding = 0);

}  // namespace ingot
