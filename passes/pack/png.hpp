// Reading PNG files as the game does: to straight RGBA8, with no gamma or colour profile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "raster/texture/texture.hpp"

namespace ingot {

/// Which row of the picture becomes row 0 of the texture.
enum class FirstRow : std::uint8_t {
  Top,     ///< Pack textures.
  Bottom,  ///< Render targets: backgrounds and goldens.
};

struct Png {
  /// RGBA8.
  Texture texture;
  /// Bits a sample in the file. Of 16, the high 8 are kept.
  int bit_depth = 8;
  /// The tEXt chunks, by keyword.
  std::map<std::string, std::string, std::less<>> text;
};

/// Throws InputError, naming `file` and the cause, for a file that is damaged, is of another kind
/// or declares a size past the limits on a texture.
Png decode_png(std::string_view bytes, const std::string& file, FirstRow first_row);

Png read_png(const std::filesystem::path& path, FirstRow first_row);

}  // namespace ingot
