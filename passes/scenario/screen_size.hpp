// The size of the game's window, within the limits of a target.
#pragma once

#include <cstdint>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

struct ScreenSize {
  int width = 0;
  int height = 0;

  /// Throws InputError at `location` for a size past the limits.
  static ScreenSize checked(std::int64_t width, std::int64_t height,
                            const SourceLocation& location);
  /// From "1920x1080". Throws InputError at `location` for other text, too.
  static ScreenSize parse(std::string_view text, const SourceLocation& location = {});

  bool operator==(const ScreenSize&) const = default;
};

inline constexpr ScreenSize default_screen_size{854, 480};

}  // namespace ingot
