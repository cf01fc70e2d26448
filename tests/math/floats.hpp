// What the tests of maths share.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

namespace ingot {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float largest = std::numeric_limits<float>::max();
inline constexpr float smallest_normal = std::numeric_limits<float>::min();

inline std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
inline float float_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }

/// Tells the zeros apart, but not the NaNs.
inline std::uint32_t canonical_bits(float value) {
  return bits_of(std::isnan(value) ? not_a_number : value);
}

/// The same sequence with every standard library.
class Random {
 public:
  std::uint32_t word() { return static_cast<std::uint32_t>(engine_()); }
  float any_float() { return float_of(word()); }
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * 0x1p-32 * word());
  }
  /// Every float of the range is as likely, so small magnitudes get their share.
  float any_between(float low, float high) {
    const std::int64_t first = rank(low);
    const std::int64_t chosen = first + word() % (rank(high) - first + 1);
    const float magnitude = float_of(static_cast<std::uint32_t>(std::abs(chosen)));
    return chosen < 0 ? -magnitude : magnitude;
  }

 private:
  static std::int64_t rank(float value) {
    const std::int64_t magnitude = bits_of(std::abs(value));
    return value < 0 ? -magnitude : magnitude;
  }

  std::mt19937 engine_{1};  // NOLINT(cert-msc*): tests repeat.
};

}  // namespace ingot
