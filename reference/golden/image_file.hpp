// Goldens and outputs as files. A name that ends in .exr is OpenEXR, and any other is PNG.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "raster/texture/texture.hpp"

namespace ingot {

struct StoredImage {
  /// Row 0 is the bottom of the picture.
  Texture texture;
  /// If Ingot wrote the file.
  std::optional<std::string> numerics_version;
  /// A PNG with 16 bits, of which the high 8 are kept.
  bool lost_low_bits = false;
};

bool has_exr_extension(const std::filesystem::path& file);

/// ".png" for RGBA8, and otherwise ".exr".
std::string extension_for(Format format);

/// Both kinds keep every bit of every format.
std::string encode_image(const Texture& texture, const std::filesystem::path& file);

/// Throws InputError for a file that cannot be read.
StoredImage read_image(const std::filesystem::path& file);

}  // namespace ingot
