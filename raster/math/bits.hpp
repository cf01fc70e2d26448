// GLSL's integer functions and its packing of floats into words, defined for every input.
#pragma once

#include <cstdint>
#include <type_traits>

#include "raster/lanes/vec.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/half.hpp"

namespace ingot {

template <Integer32 T, Lanes L>
Int<L> bit_count(const Lane<T, L>& x) {
  const UInt<L> pairs = as_uint(x) - ((as_uint(x) >> 1) & 0x55555555U);
  const UInt<L> nibbles = (pairs & 0x33333333U) + ((pairs >> 2) & 0x33333333U);
  const UInt<L> bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0fU;
  return as_int((bytes * 0x01010101U) >> 24);
}
INGOT_COMPONENTWISE(bit_count)

template <Integer32 T, Lanes L>
Lane<T, L> bitfield_reverse(const Lane<T, L>& x) {
  UInt<L> bits = as_uint(x);
  std::uint32_t lower_halves = ~0U;
  for (int width = 16; width > 0; width /= 2) {
    lower_halves ^= lower_halves << width;
    bits = ((bits >> width) & lower_halves) | ((bits & lower_halves) << width);
  }
  return Lane<T, L>::from_rep(bits.rep());
}
INGOT_COMPONENTWISE(bitfield_reverse)

/// The highest set bit; of a negative number, the highest clear bit. -1 if there is none.
template <Integer32 T, Lanes L>
Int<L> find_msb(const Lane<T, L>& x) {
  UInt<L> bits = as_uint(x);
  if constexpr (std::is_signed_v<T>) bits = as_uint(x ^ (x >> 31));
  // With no two neighbouring bits set, the conversion cannot round up to the next exponent.
  const Float<L> value = to_float(bits & ~(bits >> 1));
  return max(as_int(raw_bits(value) >> 23) - 127, -1);
}
INGOT_COMPONENTWISE(find_msb)

/// -1 for zero.
template <Integer32 T, Lanes L>
Int<L> find_lsb(const Lane<T, L>& x) {
  return find_msb(as_uint(x & -x));
}
INGOT_COMPONENTWISE(find_lsb)

/// Extends the sign of a signed `value`. A field outside the word follows the rule for shifts.
template <Integer32 T, Lanes L>
Lane<T, L> bitfield_extract(const Lane<T, L>& value, const Int<L>& offset, const Int<L>& bits) {
  const auto above = Lane<T, L>::from_rep((32 - offset - bits).rep());
  const auto unused = Lane<T, L>::from_rep((32 - bits).rep());
  return select(bits == 0, Lane<T, L>(0), (value << above) >> unused);
}
INGOT_COMPONENTWISE(bitfield_extract)

template <Integer32 T, Lanes L>
Lane<T, L> bitfield_insert(const Lane<T, L>& base, const Lane<T, L>& insert, const Int<L>& offset,
                           const Int<L>& bits) {
  const UInt<L> field = bitfield_extract(UInt<L>(~0U), Int<L>(0), bits) << as_uint(offset);
  const UInt<L> moved = as_uint(insert) << as_uint(offset);
  return Lane<T, L>::from_rep(((as_uint(base) & ~field) | (moved & field)).rep());
}
INGOT_COMPONENTWISE(bitfield_insert)

/// A result of two words, in SPIR-V's order. For a sum or a difference, `high` is 0 or 1.
template <Integer32 T, Lanes L>
struct Extended {
  Lane<T, L> low;
  Lane<T, L> high;
};

template <Lanes L>
Extended<std::uint32_t, L> add_carry(const UInt<L>& a, const UInt<L>& b) {
  const UInt<L> sum = a + b;
  return {sum, select(sum < a, 1U, 0U)};
}

template <Lanes L>
Extended<std::uint32_t, L> sub_borrow(const UInt<L>& a, const UInt<L>& b) {
  return {a - b, select(a < b, 1U, 0U)};
}

template <Integer32 T, Lanes L>
Extended<T, L> mul_extended(const Lane<T, L>& a, const Lane<T, L>& b) {
  const UInt<L> a_low = as_uint(a) & 0xffffU;
  const UInt<L> b_low = as_uint(b) & 0xffffU;
  const UInt<L> a_high = as_uint(a) >> 16;
  const UInt<L> b_high = as_uint(b) >> 16;
  const UInt<L> first = a_high * b_low + ((a_low * b_low) >> 16);
  const UInt<L> second = a_low * b_high + (first & 0xffffU);
  auto high = Lane<T, L>::from_rep((a_high * b_high + (first >> 16) + (second >> 16)).rep());
  // Read as unsigned, a negative factor is 2^32 too large.
  if constexpr (std::is_signed_v<T>) high -= ((a >> 31) & b) + ((b >> 31) & a);
  return {a * b, high};
}

namespace detail {

/// A word of N equal fields, the first component's lowest.
template <int N>
struct Fields {
  static constexpr int width = 32 / N;
  static constexpr std::uint32_t mask = (1U << width) - 1;
  static constexpr auto unorm_one = static_cast<float>(mask);
  static constexpr auto snorm_one = static_cast<float>(mask >> 1);

  template <Lanes L>
  static UInt<L> pack_rounded(const Vec<Float<L>, N>& values) {
    UInt<L> word = as_uint(round_to_int(values.x)) & mask;
    for (int i = 1; i < N; ++i) word |= (as_uint(round_to_int(values[i])) & mask) << (width * i);
    return word;
  }

  template <Integer32 T, Lanes L>
  static Vec<Float<L>, N> unpack(const Lane<T, L>& word) {
    return make_vec<N>(
        [&](int i) { return to_float(as_int((word << (width * (N - 1 - i))) >> (32 - width))); });
  }
};

template <Lanes L, int N>
UInt<L> pack_unorm(const Vec<Float<L>, N>& v) {
  return Fields<N>::pack_rounded(saturate(v) * Fields<N>::unorm_one);
}

template <Lanes L, int N>
UInt<L> pack_snorm(const Vec<Float<L>, N>& v) {
  return Fields<N>::pack_rounded(clamp(v, -1.0F, 1.0F) * Fields<N>::snorm_one);
}

template <int N, Lanes L>
Vec<Float<L>, N> unpack_unorm(const UInt<L>& word) {
  return Fields<N>::unpack(word) / Fields<N>::unorm_one;
}

template <int N, Lanes L>
Vec<Float<L>, N> unpack_snorm(const UInt<L>& word) {
  return at_least(Fields<N>::unpack(as_int(word)) / Fields<N>::snorm_one, -1.0F);
}

}  // namespace detail

// Packing rounds halves to even, and takes NaN as the lowest value.

template <Lanes L>
UInt<L> pack_unorm4x8(const Vec4<Float<L>>& v) {
  return detail::pack_unorm(v);
}
template <Lanes L>
UInt<L> pack_snorm4x8(const Vec4<Float<L>>& v) {
  return detail::pack_snorm(v);
}
template <Lanes L>
UInt<L> pack_unorm2x16(const Vec2<Float<L>>& v) {
  return detail::pack_unorm(v);
}
template <Lanes L>
UInt<L> pack_snorm2x16(const Vec2<Float<L>>& v) {
  return detail::pack_snorm(v);
}

template <Lanes L>
Vec4<Float<L>> unpack_unorm4x8(const UInt<L>& word) {
  return detail::unpack_unorm<4>(word);
}
template <Lanes L>
Vec4<Float<L>> unpack_snorm4x8(const UInt<L>& word) {
  return detail::unpack_snorm<4>(word);
}
template <Lanes L>
Vec2<Float<L>> unpack_unorm2x16(const UInt<L>& word) {
  return detail::unpack_unorm<2>(word);
}
template <Lanes L>
Vec2<Float<L>> unpack_snorm2x16(const UInt<L>& word) {
  return detail::unpack_snorm<2>(word);
}

template <Lanes L>
UInt<L> pack_half2x16(const Vec2<Float<L>>& v) {
  const UInt<L> low = float_to_half(v.x);
  return low | (float_to_half(v.y) << 16);
}

template <Lanes L>
Vec2<Float<L>> unpack_half2x16(const UInt<L>& word) {
  return {half_to_float(word & 0xffffU), half_to_float(word >> 16)};
}

}  // namespace ingot
