// GLSL's common functions, beyond those of basic.hpp.
#pragma once

#include <limits>

#include "raster/math/basic.hpp"

namespace ingot {

namespace detail {

/// `value`, negated where the sign bit of `x` is set. That bit differs between CPUs for a NaN `x`,
/// so `value` must be NaN there too.
template <Lanes L>
Float<L> times_sign_of(const Float<L>& value, const Float<L>& x) {
  return from_bits(raw_bits(value) ^ (raw_bits(x) & 0x80000000U));
}

}  // namespace detail

/// NaN gives 0.
template <Lanes L>
Float<L> sign(const Float<L>& x) {
  return select(x > 0.0F, 1.0F, select(x < 0.0F, -1.0F, 0.0F));
}
template <Lanes L>
Int<L> sign(const Int<L>& x) {
  return clamp(x, -1, 1);
}
INGOT_COMPONENTWISE(sign)

template <Lanes L>
Float<L> ceil(const Float<L>& x) {
  return -floor(-x);
}
INGOT_COMPONENTWISE(ceil)

template <Lanes L>
Float<L> trunc(const Float<L>& x) {
  return detail::times_sign_of(floor(abs(x)), x);
}
INGOT_COMPONENTWISE(trunc)

/// Halves go to even.
template <Lanes L>
Float<L> round(const Float<L>& x) {
  return round_even(x);
}
INGOT_COMPONENTWISE(round)

/// Rounds to 1 for a tiny negative `x`.
template <Lanes L>
Float<L> fract(const Float<L>& x) {
  return x - floor(x);
}
INGOT_COMPONENTWISE(fract)

template <Lanes L>
Float<L> mod(const Float<L>& x, const Float<L>& y) {
  return x - y * floor(x / y);
}
INGOT_COMPONENTWISE(mod)

template <Lanes L>
struct FractionAndWhole {
  Float<L> fraction;
  Float<L> whole;
};

/// Both parts have the sign of `x`.
template <Lanes L>
FractionAndWhole<L> modf(const Float<L>& x) {
  const Float<L> fraction = fract(at_most(0x1p23F, abs(x)));
  return {detail::times_sign_of(fraction, x), trunc(x)};
}

/// Exactly `a` at 0 and `b` at 1, if both are finite.
template <Lanes L>
Float<L> mix(const Float<L>& a, const Float<L>& b, const Float<L>& weight) {
  return fma(b, weight, fma(-a, weight, a));
}
template <class T, Lanes L>
Lane<T, L> mix(const Lane<T, L>& a, const Lane<T, L>& b, const Mask<L>& take_b) {
  return select(take_b, b, a);
}
INGOT_COMPONENTWISE(mix)

template <Lanes L>
Float<L> step(const Float<L>& edge, const Float<L>& x) {
  return select(x < edge, 0.0F, 1.0F);
}
INGOT_COMPONENTWISE(step)

/// Edges in falling order give a falling curve.
template <Lanes L>
Float<L> smoothstep(const Float<L>& edge0, const Float<L>& edge1, const Float<L>& x) {
  const Float<L> t = saturate((x - edge0) / (edge1 - edge0));
  return t * t * fma(t, -2.0F, 3.0F);
}
INGOT_COMPONENTWISE(smoothstep)

template <Lanes L>
Mask<L> isinf(const Float<L>& x) {
  return abs(x) == std::numeric_limits<float>::infinity();
}
INGOT_COMPONENTWISE(isinf)

template <Lanes L>
struct SignificandAndExponent {
  Float<L> significand;
  Int<L> exponent;
};

/// Zero, infinity and NaN come back as they are, with exponent 0.
template <Lanes L>
SignificandAndExponent<L> frexp(const Float<L>& x) {
  using Limits = std::numeric_limits<float>;
  const Mask<L> denormal = abs(x) < Limits::min();
  const UInt<L> bits = raw_bits(x * select(denormal, 0x1p24F, 1.0F));
  const Int<L> exponent = as_int((bits >> 23) & 255U) - select(denormal, 126 + 24, 126);
  const Float<L> significand = from_bits((bits & 0x807fffffU) | (126U << 23));
  const Mask<L> splits = (abs(x) > 0.0F) & (abs(x) < Limits::infinity());
  return {select(splits, significand, x), select(splits, exponent, 0)};
}

/// Exact, unless the result is denormal.
template <Lanes L>
Float<L> ldexp(const Float<L>& x, const Int<L>& exponent) {
  Float<L> result = x;
  Int<L> remaining = exponent;
  // Three normal factors reach from any float to any other.
  for (int i = 0; i < 3; ++i) {
    const Int<L> part = clamp(remaining, -126, 127);
    result *= from_bits((part + 127) << 23);
    remaining -= part;
  }
  return result;
}
INGOT_COMPONENTWISE(ldexp)

template <Lanes L>
Float<L> fwidth(const Float<L>& x) {
  return abs(dfdx(x)) + abs(dfdy(x));
}
template <Lanes L>
Float<L> fwidth(const Float<L>& x, const Mask<L>& active) {
  return abs(dfdx(x, active)) + abs(dfdy(x, active));
}
INGOT_COMPONENTWISE(fwidth)

}  // namespace ingot
