// The structure of a PNG file, checked before any memory is spent on its pixels. libpng
// hands out neither the compressed stream, which the fast path needs, nor a bound on its work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "passes/pack/file.hpp"
#include "raster/support/error.hpp"

namespace ingot {

struct PngChunks {
  int width = 0;
  int height = 0;
  int bit_depth = 0;
  /// Samples a pixel: 1 for grey or a palette index, up to 4 for RGBA.
  int channels = 0;
  bool is_interlaced = false;
  bool has_transparency_chunk = false;
  /// All IDAT chunks, joined.
  std::string zlib_stream;
  std::map<std::string, std::string, std::less<>> text;

  /// What the stream inflates to: the rows of every pass, each after its filter byte.
  [[nodiscard]] std::size_t filtered_size_bytes() const;
};

/// Throws InputError for another kind of file, a bad CRC, truncation or a size past the limits.
PngChunks read_png_chunks(std::string_view bytes, const std::string& file);

InputError damaged_png(const std::string& file, std::string_view cause);

}  // namespace ingot
