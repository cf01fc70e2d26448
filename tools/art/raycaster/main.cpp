// Paints the raycaster's atlas.
//
//   ingot_paint_raycaster FONT.png ATLAS.png

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <cstring>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include "tools/art/raycaster/sheet.hpp"

namespace ingot::art {
namespace {

Sheet read_sheet(const std::string& file) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load(file.c_str(), &width, &height, nullptr, 4), stbi_image_free);
  if (!bytes) throw std::runtime_error("cannot read " + file);
  Sheet sheet{width, height};
  std::memcpy(sheet.pixels.data(), bytes.get(), sheet.pixels.size() * sizeof(Paint));
  return sheet;
}

void paint_atlas(const std::string& font_file, const std::string& file) {
  Sheet font = read_sheet(font_file);
  Sheet sheet{512, 544};
  paint_tiles(sheet);
  paint_figures(sheet);
  paint_lettering(sheet, font);
  if (stbi_write_png(file.c_str(), sheet.width, sheet.height, 4, sheet.pixels.data(), 0) == 0) {
    throw std::runtime_error("cannot write " + file);
  }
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
