#include "passes/pack/png/chunks.hpp"

#include <libdeflate.h>

#include <array>
#include <bit>

#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

std::uint32_t big_endian_word(std::string_view bytes) {
  std::uint32_t word = 0;
  for (const char byte : bytes.substr(0, 4)) word = word << 8 | static_cast<std::uint8_t>(byte);
  return word;
}

void require_signature(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with(png_signature)) return;
  if (bytes.empty()) throw InputError({file}, "is empty, not a PNG image");
  if (png_signature.starts_with(bytes)) throw damaged_png(file, "it is truncated");
  if (bytes.starts_with(png_signature.substr(0, 4))) {
    throw damaged_png(file, "its line ends were converted as if it were text");
  }
  const std::string_view content = recognise_content(bytes);
  throw InputError({file}, "is {}not a PNG image",
                   content.empty() ? "" : fmt::format("{}, ", content))
      .with_hint("supply a real PNG file; renaming does not convert one");
}

struct Chunk {
  std::string_view type;
  std::string_view data;
};

Chunk take_chunk(std::string_view& rest, const std::string& file) {
  constexpr std::size_t framing_bytes = 12;
  const std::size_t size = big_endian_word(rest);
  if (rest.size() < framing_bytes + size) throw damaged_png(file, "it is truncated");
  const std::string_view checked = rest.substr(4, 4 + size);
  const Chunk chunk{checked.substr(0, 4), checked.substr(4)};
  if (libdeflate_crc32(0, checked.data(), checked.size()) !=
      big_endian_word(rest.substr(8 + size))) {
    throw damaged_png(file, fmt::format("its {} chunk has a bad CRC", printable(chunk.type)));
  }
  rest.remove_prefix(framing_bytes + size);
  return chunk;
}

/// Zero if the specification has no such combination.
int channels_of(int color_type, int bit_depth) {
  constexpr int grey = 0;
  constexpr int indexed = 3;
  constexpr std::array channels_by_type{1, 0, 3, 1, 2, 0, 4};
  const int fewest_bits = color_type == grey || color_type == indexed ? 1 : 8;
  const int most_bits = color_type == indexed ? 8 : 16;
  const bool is_legal = color_type < std::ssize(channels_by_type) && bit_depth >= fewest_bits &&
                        bit_depth <= most_bits &&
                        std::has_single_bit(static_cast<unsigned>(bit_depth));
  return is_legal ? channels_by_type[color_type] : 0;
}

PngChunks read_header(const Chunk& chunk, const std::string& file) {
  if (chunk.type != "IHDR" || chunk.data.size() != 13) {
    throw damaged_png(file, "it does not begin with a header");
  }
  const std::uint32_t width = big_endian_word(chunk.data);
  const std::uint32_t height = big_endian_word(chunk.data.substr(4));
  check_image_size({file}, "an image", width, height);
  const auto byte = [&](std::size_t offset) {
    return static_cast<std::uint8_t>(chunk.data[offset]);
  };
  const int channels = channels_of(byte(9), byte(8));
  if (channels == 0 || byte(10) != 0 || byte(11) != 0 || byte(12) > 1) {
    throw damaged_png(file, "its header has an unknown colour type, bit depth or method");
  }
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .bit_depth = byte(8),
          .channels = channels,
          .is_interlaced = byte(12) == 1};
}

}  // namespace

std::size_t PngChunks::filtered_size_bytes() const {
  struct Grid {
    int x, y, step_x, step_y;
  };
  const auto size_of = [&](const Grid& grid) -> std::size_t {
    const std::size_t columns = (width - grid.x + grid.step_x - 1) / grid.step_x;
    const std::size_t rows = (height - grid.y + grid.step_y - 1) / grid.step_y;
    return columns == 0 ? 0 : rows * (1 + (columns * channels * bit_depth + 7) / 8);
  };
  if (!is_interlaced) return size_of({0, 0, 1, 1});
  constexpr auto adam7 = std::to_array<Grid>({{0, 0, 8, 8},
                                              {4, 0, 8, 8},
                                              {0, 4, 4, 8},
                                              {2, 0, 4, 4},
                                              {0, 2, 2, 4},
                                              {1, 0, 2, 2},
                                              {0, 1, 1, 2}});
  std::size_t total = 0;
  for (const Grid& grid : adam7) total += size_of(grid);
  return total;
}

PngChunks read_png_chunks(std::string_view bytes, const std::string& file) {
  require_signature(bytes, file);
  std::string_view rest = bytes.substr(png_signature.size());
  PngChunks png = read_header(take_chunk(rest, file), file);
  png.zlib_stream.reserve(rest.size());
  std::size_t ancillary_bytes = 0;
  for (Chunk chunk = take_chunk(rest, file); chunk.type != "IEND"; chunk = take_chunk(rest, file)) {
    if (chunk.type == "IDAT") {
      png.zlib_stream += chunk.data;
      continue;
    }
    ancillary_bytes += chunk.data.size();
    if (is_past_limit(Limit::PngMetadataBytes, ancillary_bytes)) {
      throw limit_error(Limit::PngMetadataBytes, ancillary_bytes, {file}, "its metadata");
    }
    const bool is_critical = (chunk.type[0] & 0x20) == 0;
    if (chunk.type == "tRNS") {
      // Some encoders write one that is empty, or that an alpha channel makes needless.
      png.has_transparency_chunk = !chunk.data.empty() && png.channels % 2 == 1;
    } else if (chunk.type == "tEXt") {
      const std::string_view keyword = take_until(chunk.data, '\0');
      png.text.emplace(keyword, chunk.data);
    } else if (is_critical && chunk.type != "PLTE") {
      throw damaged_png(file, fmt::format("it has an unexpected {} chunk", printable(chunk.type)));
    }
  }
  if (png.zlib_stream.empty()) throw damaged_png(file, "it has no pixels");
  return png;
}

InputError damaged_png(const std::string& file, std::string_view cause) {
  return InputError({file}, "is a damaged PNG image: {}", cause)
      .with_hint("restore the file, or export it again");
}

}  // namespace ingot
