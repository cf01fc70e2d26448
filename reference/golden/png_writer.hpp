// Textures as PNG files: 8-bit RGBA, upright, without loss, and marked with the numerics version.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "raster/texture/texture.hpp"

namespace ingot {

/// The keyword of the tEXt chunk that holds `numerics_version`.
inline constexpr std::string_view numerics_keyword = "Ingot numerics";

/// The RGBA8 image that stands for a texture in a PNG. Of any other format, each 32-bit word of a
/// texel becomes one pixel, with its high byte in red.
Texture as_picture(const Texture& texture);

/// Undoes `as_picture`. The width must be a whole number of texels.
Texture from_picture(const Texture& picture, Format format);

/// Row 0 of the texture is the bottom of the picture. Another CPU or library may compress the same
/// pixels to other bytes.
std::string encode_png(const Texture& texture);

/// Replaces the file in one step. Throws InputError if it cannot.
void write_png(const std::filesystem::path& path, const Texture& texture);

}  // namespace ingot
