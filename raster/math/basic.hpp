// Selection, rounding, ranges, conversion and derivatives: exact for every input.
#pragma once

#include <cstdint>
#include <limits>

#include "raster/lanes/lanes.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot {

template <class T, Lanes L>
Lane<T, L> select(const Mask<L>& condition, const Lane<T, L>& yes, const Lane<T, L>& no) {
  if constexpr (std::same_as<T, bool>) {
    return (condition & yes) | ((!condition) & no);
  } else {
    return Lane<T, L>::template of<Op::Select>(condition, yes, no);
  }
}
INGOT_COMPONENTWISE(select)

/// Rounds once. Nothing else in Ingot is fused.
template <Lanes L>
Float<L> fma(const Float<L>& a, const Float<L>& b, const Float<L>& c) {
  return Float<L>::template of<Op::Fma>(a, b, c);
}
INGOT_COMPONENTWISE(fma)

template <Lanes L>
Float<L> sqrt(const Float<L>& x) {
  return Float<L>::template of<Op::Sqrt>(x);
}
INGOT_COMPONENTWISE(sqrt)

template <Lanes L>
Float<L> floor(const Float<L>& x) {
  return Float<L>::template of<Op::Floor>(x);
}
INGOT_COMPONENTWISE(floor)

template <Lanes L>
Float<L> round_even(const Float<L>& x) {
  return Float<L>::template of<Op::RoundEven>(x);
}
INGOT_COMPONENTWISE(round_even)

template <Lanes L>
Mask<L> isnan(const Float<L>& x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}
INGOT_COMPONENTWISE(isnan)

/// One instruction, for a `bound` that is not NaN. A NaN `x` gives the bound.
template <Lanes L>
Float<L> at_most(const Float<L>& x, const Float<L>& bound) {
  return Float<L>::template of<Op::Lesser>(x, bound);
}
INGOT_COMPONENTWISE(at_most)

template <Lanes L>
Float<L> at_least(const Float<L>& x, const Float<L>& bound) {
  return Float<L>::template of<Op::Greater>(x, bound);
}
INGOT_COMPONENTWISE(at_least)

/// Of a NaN and a number, min and max give the number; of two zeros, the second.
template <class T, Lanes L>
Lane<T, L> min(const Lane<T, L>& a, const Lane<T, L>& b) {
  if constexpr (std::same_as<T, float>) {
    return select(isnan(b), a, at_most(a, b));
  } else {
    return Lane<T, L>::template of<std::is_signed_v<T> ? Op::MinSigned : Op::MinUnsigned>(a, b);
  }
}
INGOT_COMPONENTWISE(min)

template <class T, Lanes L>
Lane<T, L> max(const Lane<T, L>& a, const Lane<T, L>& b) {
  if constexpr (std::same_as<T, float>) {
    return select(isnan(b), a, at_least(a, b));
  } else {
    return Lane<T, L>::template of<std::is_signed_v<T> ? Op::MaxSigned : Op::MaxUnsigned>(a, b);
  }
}
INGOT_COMPONENTWISE(max)

template <class T, Lanes L>
Lane<T, L> clamp(const Lane<T, L>& x, const Lane<T, L>& low, const Lane<T, L>& high) {
  return min(max(x, low), high);
}
INGOT_COMPONENTWISE(clamp)

/// clamp(x, 0, 1); NaN gives 0.
template <Lanes L>
Float<L> saturate(const Float<L>& x) {
  return at_most(at_least(x, 0.0F), 1.0F);
}
INGOT_COMPONENTWISE(saturate)

template <Lanes L>
Float<L> abs(const Float<L>& x) {
  return Float<L>::template of<Op::Abs>(x);
}
template <Lanes L>
Int<L> abs(const Int<L>& x) {
  return max(x, -x);
}
INGOT_COMPONENTWISE(abs)

template <Integer32 T, Lanes L>
Float<L> to_float(const Lane<T, L>& x) {
  return Float<L>::template of<std::is_signed_v<T> ? Op::IntToFloat : Op::UIntToFloat>(x);
}
INGOT_COMPONENTWISE(to_float)

/// To the nearest integer, halves to even. INT_MIN if it does not fit, or is NaN.
template <Lanes L>
Int<L> round_to_int(const Float<L>& x) {
  return Int<L>::template of<Op::RoundToInt>(x);
}
INGOT_COMPONENTWISE(round_to_int)

/// Toward zero. INT_MIN if it does not fit, or is NaN.
template <Lanes L>
Int<L> truncate_to_int(const Float<L>& x) {
  return Int<L>::template of<Op::TruncateToInt>(x);
}
INGOT_COMPONENTWISE(truncate_to_int)

/// GLSL's int(): toward zero, saturating, and 0 for NaN, as desktop GPUs do.
template <Lanes L>
Int<L> to_int(const Float<L>& x) {
  const Int<L> beyond = select(x > 0.0F, Int<L>(std::numeric_limits<std::int32_t>::max()), 0);
  return select(x < 0x1p31F, truncate_to_int(x), beyond);
}
INGOT_COMPONENTWISE(to_int)

/// GLSL's uint(): toward zero, saturating, and 0 for NaN.
template <Lanes L>
UInt<L> to_uint(const Float<L>& x) {
  const Float<L> positive = at_least(x, 0.0F);
  const UInt<L> low = as_uint(truncate_to_int(positive));
  const UInt<L> high = as_uint(truncate_to_int(positive - 0x1p31F)) | 0x80000000U;
  return select(positive < 0x1p31F, low, select(positive < 0x1p32F, high, ~0U));
}
INGOT_COMPONENTWISE(to_uint)

/// GLSL's floatBitsToUint. Every NaN gives 0x7fc00000, since CPUs disagree on the other bits.
template <Lanes L>
UInt<L> float_bits_to_uint(const Float<L>& x) {
  return select(isnan(x), 0x7fc00000U, raw_bits(x));
}
INGOT_COMPONENTWISE(float_bits_to_uint)

template <Lanes L>
Float<L> dfdx(const Float<L>& x) {
  return Float<L>::template of<Op::DifferenceX>(x);
}
/// In divergent flow: zero where the lane's neighbour in the row is not `active` with it.
template <Lanes L>
Float<L> dfdx(const Float<L>& x, const Mask<L>& active) {
  return select(dfdx(select(active, 1.0F, 0.0F)) == 0.0F, dfdx(x), 0.0F);
}
INGOT_COMPONENTWISE(dfdx)

template <Lanes L>
Float<L> dfdy(const Float<L>& x) {
  return Float<L>::template of<Op::DifferenceY>(x);
}
template <Lanes L>
Float<L> dfdy(const Float<L>& x, const Mask<L>& active) {
  return select(dfdy(select(active, 1.0F, 0.0F)) == 0.0F, dfdy(x), 0.0F);
}
INGOT_COMPONENTWISE(dfdy)

}  // namespace ingot
