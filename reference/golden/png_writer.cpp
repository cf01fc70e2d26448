#include "reference/golden/png_writer.hpp"

#include <libdeflate.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"
#include "reference/golden/staged_files.hpp"

namespace {

/// The result is from malloc, as stb frees it.
unsigned char* compress_with_libdeflate(const unsigned char* bytes, int size, int* result_size,
                                        int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* result = static_cast<unsigned char*>(std::malloc(bound));
  if (result == nullptr) return nullptr;
  *result_size =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), bytes, size, result, bound));
  return result;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_with_libdeflate
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb/stb_image_write.h>

namespace ingot {
namespace {

static_assert(std::endian::native == std::endian::little, "RGBA8 words are written as they lie");

/// The signature and the IHDR chunk.
constexpr std::size_t header_bytes = 33;

void configure_stb() {
  [[maybe_unused]] static const bool once = [] {
    // Trying all five filters on each row would take longer than the compression does. On
    // rendered frames Sub gave smaller files than Up or Paeth; level 6 saves 14% in twice the time.
    constexpr int filter_sub = 1;
    stbi_write_force_png_filter = filter_sub;
    stbi_write_png_compression_level = 2;
    stbi_flip_vertically_on_write(1);
    return true;
  }();
}

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string text_chunk(std::string_view keyword, const std::string& text) {
  const std::string data = std::string(keyword) + '\0' + text;
  const std::string body = "tEXt" + data;
  return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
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
  configure_stb();
  Texture picture = as_picture(texture);
  // stb takes a stride of 0 to mean packed rows, not one row repeated.
  if (picture.words().row_stride == 0) static_cast<void>(picture.writable_words());
  const TexelWords<const std::uint32_t> pixels = picture.words();

  int size = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> encoded(
      stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(pixels.words),
                            pixels.row_stride * 4, picture.width(), picture.height(), 4, &size),
      std::free);
  if (!encoded) throw std::bad_alloc();

  const std::string_view bytes(reinterpret_cast<const char*>(encoded.get()), size);
  std::string result(bytes.substr(0, header_bytes));
  result += text_chunk(numerics_keyword, std::to_string(numerics_version));
  result += bytes.substr(header_bytes);
  return result;
}

void write_png(const std::filesystem::path& path, const Texture& texture) {
  StagedFiles files(Durability::Cached);
  files.add(path, encode_png(texture));
  files.commit();
}

}  // namespace ingot
