// Every text of the game, set beforehand so that a shader only copies a rectangle.

#include <stdexcept>
#include <string>
#include <string_view>

#include "tools/art/raycaster/sheet.hpp"

namespace ingot::art {
namespace {

/// In the order of their numbers in layout.glsl and hud.fsh.
constexpr auto game_lines = std::to_array<std::string_view>({
    "",
    "Locked. Find the key of this colour.",
    "The key turns, and the door gives way.",
    "The wall crumbles.",
    "You found a key!",
    "A cat scratches you! Space shoos it.",
    "Find the way out. Beware of the cats.",
    "W, S: walk    A, D: turn    Space: act",
    "Space: unlock",
    "Space: break",
    "Fresh air at last. Space: play again",
    "The cats have won. Space: try again",
    "It has no start: a pixel with alpha 50.",
    "It has more than 32 keys.",
    "It has more than 16 cats.",
    "It is larger than 256 x 256.",
});

constexpr Paint lettering_shadow = plain(0x140e14);

using GlyphColumn = std::array<bool, 8>;

std::vector<GlyphColumn> set_in_type(std::string_view text, Sheet& font) {
  std::vector<GlyphColumn> columns;
  for (const char letter : text) {
    const std::size_t start = columns.size();
    for (int x = 0; x < 8; ++x) {
      GlyphColumn& column = columns.emplace_back();
      for (int y = 0; y < 8; ++y)
        column.at(y) = font.at({letter % 16 * 8, letter / 16 * 8}, x, y)[3] != 0;
    }
    while (columns.size() > start && columns.back() == GlyphColumn{}) columns.pop_back();
    columns.resize(columns.size() + (letter == ' ' ? 4 : 1));
  }
  return columns;
}

/// Centred, and darker toward its foot.
void letter(Sheet& sheet, const Area& area, const std::vector<GlyphColumn>& columns, int scale,
            Paint ink) {
  const int width = static_cast<int>(columns.size()) * scale;
  if (width + 2 > area.width) throw std::runtime_error("a text is too long");
  for (int y = 0; y < 8 * scale; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!columns.at(x / scale).at(y / scale)) continue;
      sheet.at(area, (area.width - width) / 2 + x, 2 + y) = shaded(ink, 110 - y * (scale - 1));
    }
  }
  for (int ring = 1; ring < scale; ++ring) sheet.outline(area, lettering_shadow);
}

/// On a dark plate, so that it can be read in any colour before any wall.
void letter_line(Sheet& sheet, const Area& area, const std::vector<GlyphColumn>& columns) {
  if (columns.empty()) return;
  const int margin = std::max((area.width - static_cast<int>(columns.size())) / 2 - 4, 0);
  for (int y = 0; y < area.height; ++y) {
    const int left = margin + (y == 0 || y == area.height - 1 ? 1 : 0);
    for (int x = left; x < area.width - left; ++x) sheet.at(area, x, y) = lettering_shadow;
  }
  letter(sheet, area, columns, 1, glowing(190, 50));
}

}  // namespace

void paint_lettering(Sheet& sheet, Sheet& font) {
  for (int top = 352; const std::string_view line : game_lines) {
    letter_line(sheet, {0, top, 256, 12}, set_in_type(line, font));
    top += 12;
  }
  letter(sheet, {256, 352, 256, 32}, set_in_type("YOU ESCAPED", font), 3, plain(0xffe070));
  letter(sheet, {256, 384, 256, 32}, set_in_type("GAME OVER", font), 3, plain(0xff6050));
  letter(sheet, {256, 416, 256, 32}, set_in_type("BAD LEVEL", font), 3, plain(0xffffff));
}

}  // namespace ingot::art
