// The plain path of the PNG reader: every colour type, bit depth and interlacing, through libpng.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "passes/pack/png/chunks.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// Fills `rows`, from the top of the picture, with RGBA8. `chunks` were read from `bytes`. An index
/// past the palette is black. Throws InputError for a damaged file.
void decode_with_libpng(const PngChunks& chunks, std::string_view bytes,
                        const TexelWords<std::uint32_t>& rows, const std::string& file);

}  // namespace ingot
