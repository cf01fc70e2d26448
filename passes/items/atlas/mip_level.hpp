// The game's mip levels for sprites, which average in light rather than in bytes.
#pragma once

#include "passes/items/atlas/sprite_image.hpp"

namespace ingot {

/// Half as wide and tall. With `has_holes`, texels of alpha 0 count as black, and an alpha below 96
/// becomes 0.
SpritePicture next_mip_level(const SpritePicture& above, bool has_holes);

}  // namespace ingot
