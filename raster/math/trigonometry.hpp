// GLSL's angle, trigonometric and hyperbolic functions. docs/maths.md has their errors and their
// results outside the domain.
#pragma once

#include <limits>
#include <numbers>

#include "raster/math/basic.hpp"
#include "raster/math/common.hpp"
#include "raster/math/exponential.hpp"
#include "raster/math/polynomial.hpp"

namespace ingot {

namespace detail {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float half_pi = pi / 2.0F;

/// An angle as a count of half turns and a remainder. Sine and cosine split it alike, so a shader
/// that takes both pays once.
template <Lanes L>
class HalfTurns {
 public:
  explicit HalfTurns(const Float<L>& angle) {
    // Adding this rounds to an integer, and leaves its parity in the lowest bit.
    constexpr float rounder = 0x1.8p23F;
    constexpr auto pi_low = static_cast<float>(std::numbers::pi - static_cast<double>(pi));
    const Float<L> shifted = fma(angle, std::numbers::inv_pi_v<float>, rounder);
    const Float<L> count = shifted - rounder;
    remainder_ = fma(count, -pi_low, fma(count, -pi, angle));
    sign_bit_ = raw_bits(shifted) << 31;
  }

  /// Within 1.62 of zero, for angles up to a million.
  [[nodiscard]] const Float<L>& remainder() const { return remainder_; }

  /// The sine or cosine of the angle, from that of the remainder. The clamp holds the huge
  /// arguments of hash functions in range, and lets a NaN through.
  [[nodiscard]] Float<L> restore(const Float<L>& value) const {
    return from_bits(raw_bits(at_least(-1.0F, at_most(1.0F, value))) ^ sign_bit_);
  }

 private:
  Float<L> remainder_;
  UInt<L> sign_bit_;
};

}  // namespace detail

template <Lanes L>
Float<L> radians(const Float<L>& angle) {
  return angle * static_cast<float>(std::numbers::pi / 180.0);
}
INGOT_COMPONENTWISE(radians)

template <Lanes L>
Float<L> degrees(const Float<L>& angle) {
  return angle * static_cast<float>(180.0 / std::numbers::pi);
}
INGOT_COMPONENTWISE(degrees)

template <Lanes L>
Float<L> sin(const Float<L>& angle) {
  const detail::HalfTurns<L> turns(angle);
  const Float<L>& r = turns.remainder();
  const Float<L> square = r * r;
  const Float<L> tail =
      polynomial(square, -0.166666538F, 0.00833293796F, -0.000198010661F, 2.58817477e-6F);
  return turns.restore(fma(tail, square * r, r));
}
INGOT_COMPONENTWISE(sin)

template <Lanes L>
Float<L> cos(const Float<L>& angle) {
  const detail::HalfTurns<L> turns(angle);
  const Float<L>& r = turns.remainder();
  return turns.restore(
      polynomial(r * r, 1.0F, -0.5F, 0.041666653F, -0.00138885085F, 2.4765297e-5F, -2.6111536e-7F));
}
INGOT_COMPONENTWISE(cos)

template <Lanes L>
Float<L> tan(const Float<L>& angle) {
  return sin(angle) / cos(angle);
}
INGOT_COMPONENTWISE(tan)

template <Lanes L>
Float<L> asin(const Float<L>& x) {
  // Past 1/2, asin(x) = pi/2 - 2 asin(sqrt((1 - x) / 2)).
  const Float<L> magnitude = abs(x);
  const Mask<L> steep = magnitude > 0.5F;
  const Float<L> square = select(steep, fma(magnitude, -0.5F, 0.5F), x * x);
  const Float<L> s = select(steep, sqrt(square), magnitude);
  const Float<L> tail =
      polynomial(square, 0.16665563F, 0.0754094049F, 0.0400069021F, 0.0500113703F);
  const Float<L> angle = fma(tail, square * s, s);
  return detail::times_sign_of(select(steep, fma(angle, -2.0F, detail::half_pi), angle), x);
}
INGOT_COMPONENTWISE(asin)

template <Lanes L>
Float<L> acos(const Float<L>& x) {
  const Float<L> magnitude = abs(x);
  const Float<L> angle = sqrt(1.0F - magnitude) *
                         polynomial(magnitude, detail::half_pi, -0.214591607F, 0.0888099F,
                                    -0.0489966273F, 0.0272333231F, -0.0114190318F, 0.00238141441F);
  return select(x < 0.0F, detail::pi - angle, angle);
}
INGOT_COMPONENTWISE(acos)

/// GLSL's atan(y, x). The origin gives 0.
template <Lanes L>
Float<L> atan2(const Float<L>& y, const Float<L>& x) {
  // In this order of operands, a NaN in either place reaches the ratio.
  const Float<L> shorter = at_most(abs(x), abs(y));
  const Float<L> longer = at_least(abs(y), abs(x));
  const Float<L> ratio = shorter / at_least(std::numeric_limits<float>::denorm_min(), longer);

  const Float<L> square = ratio * ratio;
  const Float<L> tail = polynomial(square, -0.333284914F, 0.198978662F, -0.135445431F,
                                   0.0848403648F, -0.0377960987F, 0.00810615532F);
  const Float<L> octant = fma(tail, square * ratio, ratio);
  const Float<L> quadrant = select(abs(y) > abs(x), detail::half_pi - octant, octant);
  return detail::times_sign_of(select(x < 0.0F, detail::pi - quadrant, quadrant), y);
}
INGOT_COMPONENTWISE(atan2)

template <Lanes L>
Float<L> atan(const Float<L>& x) {
  return atan2(x, 1.0F);
}
INGOT_COMPONENTWISE(atan)

namespace detail {

/// exp(abs(x)) / 2, which stays finite for as long as sinh and cosh do.
template <Lanes L>
Float<L> half_exp_of_magnitude(const Float<L>& x) {
  return exp2(fma(abs(x), std::numbers::log2e_v<float>, -1.0F));
}

}  // namespace detail

template <Lanes L>
Float<L> sinh(const Float<L>& x) {
  const Float<L> rising = detail::half_exp_of_magnitude(x);
  return detail::times_sign_of(rising - 0.25F / rising, x);
}
INGOT_COMPONENTWISE(sinh)

template <Lanes L>
Float<L> cosh(const Float<L>& x) {
  const Float<L> rising = detail::half_exp_of_magnitude(x);
  return rising + 0.25F / rising;
}
INGOT_COMPONENTWISE(cosh)

template <Lanes L>
Float<L> tanh(const Float<L>& x) {
  const Float<L> falling = exp2(abs(x) * (-2.0F * std::numbers::log2e_v<float>));
  return detail::times_sign_of((1.0F - falling) / (1.0F + falling), x);
}
INGOT_COMPONENTWISE(tanh)

namespace detail {

/// log(x + sqrt(x*x + addend)), for a large `x` too, whose square would overflow.
template <Lanes L>
Float<L> log_of_sum_with_root(const Float<L>& x, float addend) {
  const Mask<L> large = x > 0x1p32F;
  const Float<L> sum = select(large, x, x + sqrt(fma(x, x, addend)));
  return (log2(sum) + select(large, 1.0F, 0.0F)) * std::numbers::ln2_v<float>;
}

}  // namespace detail

template <Lanes L>
Float<L> asinh(const Float<L>& x) {
  return detail::times_sign_of(detail::log_of_sum_with_root(abs(x), 1.0F), x);
}
INGOT_COMPONENTWISE(asinh)

template <Lanes L>
Float<L> acosh(const Float<L>& x) {
  return select(x < 1.0F, std::numeric_limits<float>::quiet_NaN(),
                detail::log_of_sum_with_root(x, -1.0F));
}
INGOT_COMPONENTWISE(acosh)

template <Lanes L>
Float<L> atanh(const Float<L>& x) {
  const Float<L> magnitude = abs(x);
  return detail::times_sign_of(0.5F * log((1.0F + magnitude) / (1.0F - magnitude)), x);
}
INGOT_COMPONENTWISE(atanh)

}  // namespace ingot
