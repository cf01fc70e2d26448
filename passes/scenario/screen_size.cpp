#include "passes/scenario/screen_size.hpp"

#include "passes/pack/text.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

ScreenSize ScreenSize::checked(std::int64_t width, std::int64_t height,
                               const SourceLocation& location) {
  check_target_size(location, "the screen", width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

ScreenSize ScreenSize::parse(std::string_view text, const SourceLocation& location) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = parse_integer(text.substr(0, cross));
    const auto height = parse_integer(text.substr(cross + 1));
    if (width && height) return checked(*width, *height, location);
  }
  throw InputError(location, "'{}' is not a size", printable(text))
      .with_hint("write the width and the height, as in 1920x1080");
}

}  // namespace ingot
