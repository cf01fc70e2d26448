// The textures that piglit's `texture` command makes, with their sampler states.
#pragma once

#include "raster/program/resources.hpp"

namespace ingot::piglit {

/// Red and green in the lower half, blue and white in the upper.
Sampler2D rgbw_texture(int width, int height);

/// Four squares, with `first` at the lower left, in a red border.
Sampler2D checkerboard_texture(int width, int height, const Vec4<float>& first,
                               const Vec4<float>& second);

/// 8x8, with levels of red, green, blue and white.
Sampler2D miptree_texture();

}  // namespace ingot::piglit
