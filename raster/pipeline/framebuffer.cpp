#include <algorithm>

#include "raster/pipeline/draw.hpp"

namespace ingot {

Rect Framebuffer::bounds() const {
  if (colors.empty() && depth == nullptr) throw InputError({}, "a draw needs a target");
  for (auto color = colors.begin(); color != colors.end(); ++color) {
    if (*color == nullptr || std::find(colors.begin(), color, *color) != color) {
      throw InputError({}, "a draw's colour targets must be distinct textures");
    }
  }
  if (colors.size() > max_color_targets) {
    throw InputError({}, "a draw has {} colour targets; the limit is {}", colors.size(),
                     max_color_targets);
  }
  const Texture& first = depth != nullptr ? *depth : *colors.front();
  check_target_size({}, "a target", first.width(), first.height());
  if (depth != nullptr && !is_depth(depth->format())) {
    throw InputError({}, "the depth target has a colour format");
  }
  for (const Texture* color : colors) {
    if (is_depth(color->format()) || color->format() == Format::R32i) {
      throw InputError({}, "a colour target needs a unorm or float colour format");
    }
    if (color->width() != first.width() || color->height() != first.height()) {
      throw InputError({}, "the targets of one draw differ in size: {}x{} and {}x{}", first.width(),
                       first.height(), color->width(), color->height());
    }
  }
  return {.width = first.width(), .height = first.height()};
}

Rect DrawState::viewport_in(const Rect& bounds) const {
  const Rect rect = viewport.value_or(bounds);
  const auto within = [](int value, int low) { return value >= low && value <= max_texture_side; };
  if (!within(rect.width, 0) || !within(rect.height, 0) || !within(rect.x, -max_texture_side) ||
      !within(rect.y, -max_texture_side)) {
    throw InputError({}, "a viewport cannot be {}x{} at ({}, {})", rect.width, rect.height, rect.x,
                     rect.y)
        .with_hint("keep its size and its corner within {}", max_texture_side);
  }
  return rect;
}

}  // namespace ingot
