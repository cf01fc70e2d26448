#include "raster/pipeline/draw.hpp"

namespace ingot {

Rect Framebuffer::bounds() const {
  if (colors.empty() && depth == nullptr) throw InputError({}, "a draw needs a target");
  if (colors.size() > max_color_targets) {
    throw InputError({}, "a draw has {} colour targets; the limit is {}", colors.size(),
                     max_color_targets);
  }
  const Texture& first = depth != nullptr ? *depth : *colors.front();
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

}  // namespace ingot
