// Paints the raycaster's atlas.
//
//   ingot_paint_raycaster FONT.png ATLAS.png

#include <iostream>
#include <stdexcept>
#include <string>

#include "tools/art/raycaster/sheet.hpp"

namespace ingot::art {
namespace {

void paint_atlas(const std::string& font_file, const std::string& file) {
  const std::optional<Picture> glyphs = load_png(font_file);
  if (!glyphs) throw std::runtime_error("cannot read " + font_file);
  Sheet font{*glyphs};
  Sheet sheet{{512, 544}};
  paint_tiles(sheet);
  paint_figures(sheet);
  paint_lettering(sheet, font);
  save_png(file, sheet);
}

}  // namespace
}  // namespace ingot::art

int main(int count, char** arguments) {
  try {
    if (count != 3) throw std::runtime_error("usage: ingot_paint_raycaster FONT.png ATLAS.png");
    ingot::art::paint_atlas(arguments[1], arguments[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
