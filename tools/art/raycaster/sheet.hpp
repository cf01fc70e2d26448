// The raycaster's atlas while it is painted. docs/raycaster.md has its layout.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "tools/art/png_file.hpp"

namespace ingot::art {

inline constexpr std::uint8_t glowing_alpha = 128;

constexpr std::uint8_t clamp_to_byte(int value) {
  return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
}

/// From 0xRRGGBB.
constexpr Paint plain(int rgb) {
  return {clamp_to_byte(rgb >> 16), clamp_to_byte(rgb >> 8 & 255), clamp_to_byte(rgb & 255), 255};
}

/// Takes no light. The game shows so many 255ths of a tint, plus so many of white.
constexpr Paint glowing(int tint, int white) {
  return {clamp_to_byte(tint), clamp_to_byte(white), 0, glowing_alpha};
}

constexpr Paint shaded(Paint paint, int percent) {
  for (std::size_t i = 0; i < 3; ++i) paint[i] = clamp_to_byte(paint[i] * percent / 100);
  return paint;
}

struct Area {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool has(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
};

struct Sheet : Picture {
  Paint& at(const Area& area, int x, int y) {
    return pixels.at(static_cast<std::size_t>(area.top + y) * width + area.left + x);
  }

  /// Gives `ink` to each clear pixel that touches a painted one.
  void outline(const Area& area, Paint ink) {
    Sheet before = *this;
    const auto painted = [&](int x, int y) {
      return area.has(x, y) && before.at(area, x, y)[3] != 0;
    };
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        const bool touches =
            painted(x - 1, y) || painted(x + 1, y) || painted(x, y - 1) || painted(x, y + 1);
        if (touches && !painted(x, y)) at(area, x, y) = ink;
      }
    }
  }
};

void paint_tiles(Sheet& sheet);
void paint_figures(Sheet& sheet);
/// `font` has the ASCII glyphs in cells of 8x8, 16 to a row.
void paint_lettering(Sheet& sheet, Sheet& font);

}  // namespace ingot::art
