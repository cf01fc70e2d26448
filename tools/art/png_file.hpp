// The painters' pictures as PNG files. The library cannot serve, since it is built from them.
#pragma once

#include <png.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

namespace ingot::art {

/// Red, green, blue and alpha.
using Paint = std::array<std::uint8_t, 4>;

/// From the top row down.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Paint> pixels = std::vector<Paint>(static_cast<std::size_t>(width) * height);

  bool operator==(const Picture&) const = default;
};

inline std::optional<Picture> load_png(const std::filesystem::path& file) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, file.c_str()) == 0) return std::nullopt;
  image.format = PNG_FORMAT_RGBA;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height)};
  const int is_read = png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr);
  return is_read != 0 ? std::optional(picture) : std::nullopt;
}

/// A file that has these pixels stays, since another libpng would give other bytes.
inline void save_png(const std::filesystem::path& file, const Picture& picture) {
  if (load_png(file) == picture) return;
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_RGBA};
  if (png_image_write_to_file(&image, file.c_str(), 0, picture.pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error("cannot write " + file.string());
  }
}

}  // namespace ingot::art
