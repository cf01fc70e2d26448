#include "passes/pack/png.hpp"

#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "passes/pack/png/chunks.hpp"
#include "passes/pack/png/libpng_reader.hpp"
#include "passes/pack/png/unfilter.hpp"
#include "raster/support/large_pages.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

// Not a vector, which would zero what is about to be overwritten.
using ByteBuffer = std::unique_ptr<std::uint8_t[]>;  // NOLINT(*-c-arrays)

/// Also bounds the work of libpng, which would inflate a stream of any length.
ByteBuffer inflate_rows(const PngChunks& png, const std::string& file) {
  // Some encoders leave a little after the last row, which the game ignores.
  constexpr std::size_t surplus_bytes = 1 << 16;
  const std::size_t needed = png.filtered_size_bytes();
  const std::size_t room = needed + surplus_bytes;
  ByteBuffer rows(new std::uint8_t[room + unfilter_padding_bytes]);
  prefer_large_pages(rows.get(), needed);

  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  std::size_t size = 0;
  const libdeflate_result result = libdeflate_zlib_decompress(
      inflater.get(), png.zlib_stream.data(), png.zlib_stream.size(), rows.get(), room, &size);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
    throw damaged_png(file, "it holds more pixels than its header declares");
  }
  if (result != LIBDEFLATE_SUCCESS) throw damaged_png(file, "its pixels do not decompress");
  if (size < needed) throw damaged_png(file, "its pixels are truncated");
  std::memset(rows.get() + needed, 0, unfilter_padding_bytes);
  return rows;
}

/// The texture's rows, numbered from the top of the picture.
TexelWords<std::uint32_t> picture_rows(Texture& texture, FirstRow first_row) {
  static_cast<void>(texture.detach());
  const TexelWords<std::uint32_t> rows = texture.writable_words();
  if (first_row == FirstRow::Top) return rows;
  return {rows.row(texture.height() - 1), -rows.row_stride};
}

/// On a 1920x1080 screenshot libpng takes 36 to 56 ms, and this path 17. With libpng alone, a whole
/// one-frame command would take up to 1.5 times as long, and `ingot diff` twice.
bool has_fast_path(const PngChunks& png) {
  return png.bit_depth == 8 && png.channels >= 3 && !png.is_interlaced &&
         !png.has_transparency_chunk;
}

void decode_fast(const PngChunks& png, const std::uint8_t* filtered,
                 const TexelWords<std::uint32_t>& rows, const std::string& file) {
  const auto width = static_cast<std::size_t>(png.width);
  const std::vector<std::uint32_t> zeros(width);
  for (int y = 0; y < png.height; ++y) {
    const std::uint32_t* above = y == 0 ? zeros.data() : rows.row(y - 1);
    if (!unfilter_row(filtered, png.channels, above, {rows.row(y), width})) {
      throw damaged_png(file, "a row has an unknown filter");
    }
    filtered += 1 + width * png.channels;
  }
}

}  // namespace

Png decode_png(std::string_view bytes, const std::string& file, FirstRow first_row) {
  check_limit(Limit::FileBytes, bytes.size(), {file}, "the file");
  PngChunks png = read_png_chunks(bytes, file);
  ByteBuffer filtered = inflate_rows(png, file);
  Texture texture(Format::Rgba8, png.width, png.height);
  const TexelWords<std::uint32_t> rows = picture_rows(texture, first_row);
  if (has_fast_path(png)) {
    decode_fast(png, filtered.get(), rows, file);
  } else {
    filtered.reset();
    decode_with_libpng(png, bytes, rows, file);
  }
  return {std::move(texture), png.bit_depth, std::move(png.text)};
}

Png read_png(const std::filesystem::path& path, FirstRow first_row) {
  return decode_png(read_file(path), path.string(), first_row);
}

}  // namespace ingot
