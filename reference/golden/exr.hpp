// Textures as OpenEXR files, upright and without loss. Depth is the channel Z, a format with one
// channel has R, and the rest have R, G, B and A. Halves stay halves; RGBA8 becomes floats.
#pragma once

#include <string>

#include "reference/golden/image_file.hpp"

namespace ingot {

/// Marked with the numerics version.
std::string encode_exr(const Texture& texture);

/// Gives `Rgba32f`, or for a lone channel `R32f` (`R32i` if it holds integers). Throws InputError,
/// naming `file`, for one that is damaged, has other channels or is past the limits on a texture.
StoredImage decode_exr(const std::string& bytes, const std::string& file);

}  // namespace ingot
