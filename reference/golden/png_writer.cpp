#include "reference/golden/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

#include "raster/numerics.hpp"
#include "raster/support/parallel.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/png_chunk.hpp"

namespace ingot {
namespace {

static_assert(std::endian::native == std::endian::little, "RGBA8 words are written as they lie");

/// Rows are compressed in strips of about this size, which stay in a core's own cache.
constexpr int strip_bytes = 1 << 18;

/// Some rows of the picture, as a chunk of their own.
struct Strip {
  std::string chunk;
  /// Of the filtered rows.
  std::size_t size_bytes = 0;
  std::uint32_t adler = 0;
};

/// Trying all five filters on each row would take longer than the compression does. On rendered
/// frames Sub gave smaller files than Up or Paeth.
void filter_row(const std::uint32_t* pixels, std::size_t width, std::uint8_t* filtered) {
  constexpr std::uint8_t filter_sub = 1;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixels);
  *filtered++ = filter_sub;
  std::copy_n(bytes, 4, filtered);
  for (std::size_t i = 4; i < 4 * width; ++i) filtered[i] = bytes[i] - bytes[i - 4];
}

/// Appends deflate blocks that refer to nothing before them and end on a byte boundary, so that
/// strips can be compressed in parallel. libdeflate cannot end one without ending the stream, and
/// zlib takes four times as long as ISA-L. This is ISA-L's level 0: its levels 1 and 2 hash the
/// stream's own address, so their bytes vary from run to run.
void deflate_strip(std::vector<std::uint8_t>& rows, bool ends_stream, std::string& output) {
  // Zeroed, since what it held before would show in the bytes.
  const auto stream = std::make_unique<isal_zstream>();
  const std::size_t start = output.size();
  // What does not shrink is stored, at five more bytes a block.
  output.resize(start + rows.size() + rows.size() / 1024 + ISAL_DEF_MAX_HDR_SIZE);
  isal_deflate_stateless_init(stream.get());
  stream->flush = FULL_FLUSH;
  stream->end_of_stream = ends_stream ? 1 : 0;
  stream->next_in = rows.data();
  stream->avail_in = rows.size();
  stream->next_out = reinterpret_cast<std::uint8_t*>(&output[start]);
  stream->avail_out = output.size() - start;
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::logic_error("deflate failed");
  output.resize(start + stream->total_out);
}

/// `top` counts from the top of the picture.
Strip encode_strip(const Texture& picture, int top, int rows) {
  const auto width = static_cast<std::size_t>(picture.width());
  const std::size_t row_bytes = 1 + 4 * width;
  static thread_local std::vector<std::uint8_t> filtered;
  filtered.resize(rows * row_bytes);
  for (int y = 0; y < rows; ++y) {
    filter_row(picture.words().row(picture.height() - 1 - top - y), width,
               &filtered[y * row_bytes]);
  }
  constexpr std::string_view zlib_header = "\x78\x01";
  std::string body = "IDAT";
  if (top == 0) body += zlib_header;
  deflate_strip(filtered, top + rows == picture.height(), body);
  return {png_chunk(body), filtered.size(),
          libdeflate_adler32(1, filtered.data(), filtered.size())};
}

/// The Adler-32 (RFC 1950) of all the strips, from each one's own.
std::uint32_t joined_adler(const std::vector<Strip>& strips) {
  uLong adler = 1;
  for (const Strip& strip : strips) {
    adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.size_bytes));
  }
  return static_cast<std::uint32_t>(adler);
}

}  // namespace

Texture as_picture(const Texture& texture) {
  if (texture.format() == Format::Rgba8) return texture;
  std::vector<std::uint32_t> words = texture.to_words();
  for (std::uint32_t& word : words) word = __builtin_bswap32(word);
  return Texture::from_words(Format::Rgba8, texture.width() * words_per_texel(texture.format()),
                             texture.height(), words);
}

Texture from_picture(const Texture& picture, Format format) {
  if (format == Format::Rgba8) return picture;
  std::vector<std::uint32_t> words = picture.to_words();
  for (std::uint32_t& word : words) word = __builtin_bswap32(word);
  return Texture::from_words(format, picture.width() / words_per_texel(format), picture.height(),
                             words);
}

std::string encode_png(const Texture& texture) {
  const Texture picture = as_picture(texture);
  const int height = picture.height();
  const int rows = std::max(strip_bytes / (4 * picture.width()), 1);
  std::vector<Strip> strips((height + rows - 1) / rows);
  parallel_for_each_index(strips.size(), [&](std::size_t i) {
    const int top = static_cast<int>(i) * rows;
    strips[i] = encode_strip(picture, top, std::min(rows, height - top));
  });

  const std::string rgba8_not_interlaced{8, 6, 0, 0, 0};
  std::string file = "\x89PNG\r\n\x1a\n";
  file +=
      png_chunk("IHDR" + big_endian(picture.width()) + big_endian(height) + rgba8_not_interlaced);
  file +=
      png_chunk("tEXt" + std::string(numerics_keyword) + '\0' + std::to_string(numerics_version));
  const std::string ending =
      png_chunk("IDAT" + big_endian(joined_adler(strips))) + png_chunk("IEND");
  std::size_t size_bytes = file.size() + ending.size();
  for (const Strip& strip : strips) size_bytes += strip.chunk.size();
  file.reserve(size_bytes);
  for (const Strip& strip : strips) file += strip.chunk;
  file += ending;
  return file;
}

void write_png(const std::filesystem::path& path, const Texture& texture) {
  write_file(path, encode_png(texture), Durability::Cached);
}

}  // namespace ingot
