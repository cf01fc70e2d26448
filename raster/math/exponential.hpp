// GLSL's exponential functions. They are exact at powers of two, with which packs encode data.
// docs/maths.md has their errors and their results outside the domain.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#include "raster/math/basic.hpp"
#include "raster/math/polynomial.hpp"

namespace ingot {

/// Exact for an integer. Results below the smallest normal float are 0.
template <Lanes L>
Float<L> exp2(const Float<L>& x) {
  // With the bound first, a NaN passes through.
  const Float<L> bounded = at_least(-127.0F, at_most(128.0F, x));
  const Float<L> whole = floor(bounded);
  // The bits of 2^whole. Those for -127 are a zero's, and those for 128 an infinity's.
  const Float<L> scale = from_bits(truncate_to_int(fma(whole, 0x1p23F, 127.0F * 0x1p23F)));
  return scale * polynomial(bounded - whole, 1.0F, 0.693153918F, 0.240137085F, 0.0558879897F,
                            0.00890656188F, 0.00191444019F);
}
INGOT_COMPONENTWISE(exp2)

template <Lanes L>
Float<L> exp(const Float<L>& x) {
  return exp2(x * std::numbers::log2e_v<float>);
}
INGOT_COMPONENTWISE(exp)

/// Exact for a power of two. A denormal counts as zero.
template <Lanes L>
Float<L> log2(const Float<L>& x) {
  using Limits = std::numeric_limits<float>;
  // x = 2^exponent * (1 + t), with 1 + t between sqrt(1/2) and sqrt(2).
  constexpr auto lowest = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2.0F);
  const Int<L> offset = as_int(raw_bits(x)) - lowest;
  const Float<L> t = from_bits((offset & 0x7fffff) + lowest) - 1.0F;
  const Float<L> slope = polynomial(t, 1.44269478F, -0.721354365F, 0.480939448F, -0.360192388F,
                                    0.286714882F, -0.248973235F, 0.236687556F, -0.148762181F);

  const Float<L> if_normal = select(x < Limits::infinity(), to_float(offset >> 23), x);
  const Float<L> otherwise = select(x >= 0.0F, -Limits::infinity(), Limits::quiet_NaN());
  return fma(slope, t, select(x >= Limits::min(), if_normal, otherwise));
}
INGOT_COMPONENTWISE(log2)

template <Lanes L>
Float<L> log(const Float<L>& x) {
  return log2(x) * std::numbers::ln2_v<float>;
}
INGOT_COMPONENTWISE(log)

/// exp2(y * log2(x)), except that powers 1 to 4 are products and so accept a negative `x`. Mesa
/// rewrites those literals in the same way, and packs rely on it.
template <Lanes L>
Float<L> pow(const Float<L>& x, const Float<L>& y) {
  const Float<L> square = x * x;
  Float<L> power = exp2(y * log2(x));
  power = select(y == 1.0F, x, power);
  power = select(y == 2.0F, square, power);
  power = select(y == 3.0F, square * x, power);
  return select(y == 4.0F, square * square, power);
}
INGOT_COMPONENTWISE(pow)

template <Lanes L>
Float<L> inversesqrt(const Float<L>& x) {
  return 1.0F / sqrt(x);
}
INGOT_COMPONENTWISE(inversesqrt)

}  // namespace ingot
