#include "reference/golden/png_writer.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/parallel.hpp"
#include "reference/golden/png_chunk.hpp"
#include "reference/golden/png_deflate.hpp"
#include "reference/golden/staged_files.hpp"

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
  deflate_rows(filtered, width, top + rows == picture.height(), body);
  return {png_chunk(body), filtered.size(),
          libdeflate_adler32(1, filtered.data(), filtered.size())};
}

/// The Adler-32 (RFC 1950) of all the strips, from each one's own.
std::uint32_t joined_adler(const std::vector<Strip>& strips) {
  constexpr std::uint64_t modulus = 65521;
  std::uint64_t sum = 1;
  std::uint64_t sum_of_sums = 0;
  for (const Strip& strip : strips) {
    const std::uint64_t carried = sum + modulus - 1;
    sum_of_sums = (sum_of_sums + (strip.adler >> 16) + carried * strip.size_bytes) % modulus;
    sum = (carried + (strip.adler & 0xffff)) % modulus;
  }
  return static_cast<std::uint32_t>(sum_of_sums << 16 | sum);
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

Texture converted(const Texture& texture, Format format) {
  if (texture.format() == format) return texture;
  const FloatEnvironment environment;
  Texture result(format, texture.width(), texture.height());
  for (int y = 0; y < texture.height(); ++y) {
    for (int x = 0; x < texture.width(); ++x) result.set_texel(x, y, texture.texel(x, y));
  }
  return result;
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
  StagedFiles files(Durability::Cached);
  files.add(path, encode_png(texture));
  files.commit();
}

}  // namespace ingot
