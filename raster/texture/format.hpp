// Texel formats.
#pragma once

#include <cstdint>

namespace ingot {

/// A texel is one to four 32-bit words. Depth is stored as a float, already quantised.
enum class Format : std::uint8_t {
  Rgba8,    ///< Red in the low byte.
  R16f,     ///< In the low half.
  Rgba16f,  ///< Red and green, then blue and alpha.
  R32f,
  Rgba32f,
  R32i,  ///< For integer samplers: the word reaches the shader unconverted. Not drawn to.
  Depth16,
  Depth24,
  Depth32f,
};

constexpr int words_per_texel(Format format) {
  if (format == Format::Rgba32f) return 4;
  return format == Format::Rgba16f ? 2 : 1;
}

constexpr bool has_four_channels(Format format) {
  return format == Format::Rgba8 || format == Format::Rgba16f || format == Format::Rgba32f;
}

constexpr bool is_unorm(Format format) {
  return format == Format::Rgba8 || format == Format::Depth16 || format == Format::Depth24;
}

constexpr bool is_depth(Format format) { return format >= Format::Depth16; }

}  // namespace ingot
