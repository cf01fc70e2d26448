// Conversion between texels and floats.
#pragma once

#include <cstdint>

#include "raster/lanes/vec.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/half.hpp"
#include "raster/texture/format.hpp"

namespace ingot {

inline constexpr std::uint32_t rgba8_alpha = 0xff000000U;

/// The correctly rounded `value` / 255 for a byte, and for sums of bytes scaled by a power of two.
template <Lanes L>
Float<L> divide_by_255(const Int<L>& value, float scale = 1.0F) {
  constexpr float high = 1.0F / 255.0F;
  constexpr auto low = static_cast<float>(1.0 / 255.0 - static_cast<double>(high));
  const Float<L> x = to_float(value);
  return fma(x, high * scale, x * (low * scale));
}

/// The correctly rounded value / 255 of one byte of a word. 1/765 is nearer to a float than 1/255.
template <Lanes L>
Float<L> unorm8_to_float(const UInt<L>& word, int byte = 0) {
  const Float<L> triple = to_float(Int<L>::template of<Op::TripleByte>(word, Int<L>(byte)));
  return triple * (byte < 2 ? 1.0F / 765.0F : 0x1p-16F / 765.0F);
}

/// Clamps, then rounds x * 255 to nearest. NaN gives 0.
///
/// Half of an odd byte lies just above a tie, and the product rounds onto it. Mesa, which reads
/// bytes as v * (1/255), takes those ties up whose significand is over 1.5, and the rest to even.
/// The nudge makes them fall the same way here, so that a halved image has the same bytes on both.
template <Lanes L>
UInt<L> float_to_unorm8(const Float<L>& x) {
  const Float<L> scaled = saturate(x) * 255.0F;
  return as_uint(round_to_int(fma(at_most(scaled, 128.0F), 0x1p-24F / 1.5F, scaled)));
}

template <Lanes L>
Vec4<Float<L>> unpack_rgba8(const UInt<L>& word) {
  return make_vec<4>([&](int i) { return unorm8_to_float(word, i); });
}

template <Lanes L>
UInt<L> pack_rgba8(const Vec4<Float<L>>& color) {
  return float_to_unorm8(color.x) | (float_to_unorm8(color.y) << 8) |
         (float_to_unorm8(color.z) << 16) | (float_to_unorm8(color.w) << 24);
}

/// The depth that a target of this format holds after `depth` is written.
template <Lanes L>
Float<L> quantize_depth(Format format, const Float<L>& depth) {
  if (format == Format::Depth32f) return saturate(depth);
  const float steps = format == Format::Depth16 ? 65535.0F : 16777215.0F;
  return round_even(saturate(depth) * steps) / steps;
}

/// Absent channels read as (0, 0, 1). Words past `words_per_texel` are ignored.
template <Lanes L>
Vec4<Float<L>> decode_texel(Format format, const Vec4<UInt<L>>& words) {
  switch (format) {
    case Format::Rgba8:
      return unpack_rgba8(words.x);
    case Format::R16f:
      return {half_to_float(words.x & 0xffffU), 0.0F, 0.0F, 1.0F};
    case Format::Rgba16f:
      return {half_to_float(words.x & 0xffffU), half_to_float(words.x >> 16),
              half_to_float(words.y & 0xffffU), half_to_float(words.y >> 16)};
    case Format::Rgba32f:
      return make_vec<4>([&](int i) { return from_bits(words[i]); });
    case Format::R32i:
      return {from_bits(words.x), 0.0F, 0.0F, from_bits(UInt<L>(1))};
    default:
      return {from_bits(words.x), 0.0F, 0.0F, 1.0F};
  }
}

template <Lanes L>
Vec4<UInt<L>> encode_texel(Format format, const Vec4<Float<L>>& color) {
  switch (format) {
    case Format::Rgba8:
      return {pack_rgba8(color)};
    case Format::R16f:
      return {float_to_half(color.x)};
    case Format::Rgba16f:
      return {float_to_half(color.x) | (float_to_half(color.y) << 16),
              float_to_half(color.z) | (float_to_half(color.w) << 16)};
    case Format::Rgba32f:
      return float_bits_to_uint(color);
    case Format::R32f:
      return {float_bits_to_uint(color.x)};
    case Format::R32i:
      return {raw_bits(color.x)};
    default:
      return {raw_bits(quantize_depth(format, color.x))};
  }
}

}  // namespace ingot
