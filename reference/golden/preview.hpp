// Any texture as something to look at.
#pragma once

#include "raster/texture/texture.hpp"

namespace ingot {

/// Opaque RGBA8, shrunk to at most `longest_side`. Colours are clamped; a lone channel becomes
/// grey, stretched over the range of its values.
Texture preview(const Texture& texture, int longest_side);

}  // namespace ingot
