// A target's texels as the numbers that they stand for.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "reference/judge/judge.hpp"

namespace ingot::judge {

/// In the units of `WrongPixel`. Absent channels are 0.
using TexelValue = std::array<float, 4>;

/// How to read one target.
class TexelReading {
 public:
  /// `encoding` is for a data target. Only RGBA8 needs decoding.
  TexelReading(Format format, std::optional<TexelEncoding> encoding);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] bool is_data() const { return is_data_; }
  [[nodiscard]] bool is_bytes() const { return format_ == Format::Rgba8 && !number_; }
  [[nodiscard]] int channels() const { return has_four_channels(format_) && !number_ ? 4 : 1; }

  /// NaN reads as infinity, so that values can be ordered.
  [[nodiscard]] TexelValue read(const TexelWords<const std::uint32_t>& texels, int x, int y) const {
    const std::uint32_t word = texels.row(y)[x];
    const auto byte = [&](int shift) { return static_cast<float>((word >> shift) & 255U); };
    if (is_bytes()) return {byte(0), byte(8), byte(16), byte(24)};
    if (format_ != Format::Rgba16f) return read_other(texels, x, y);
    const std::uint32_t next = texels.row(y, 1)[x];
    return {halves_[word & 0xffffU], halves_[word >> 16], halves_[next & 0xffffU],
            halves_[next >> 16]};
  }

 private:
  [[nodiscard]] TexelValue read_other(const TexelWords<const std::uint32_t>& texels, int x,
                                      int y) const;

  Format format_;
  bool is_data_;
  std::optional<TexelEncoding> number_;
  /// By their bits.
  const float* halves_;
};

/// Absent for a target of colours or depths.
std::optional<TexelEncoding> encoding_of(const Target& target, const FrameSequence& sequence);

bool have_same_texels(const Texture& a, const Texture& b);

inline bool have_same_texel(const TexelWords<const std::uint32_t>& a,
                            const TexelWords<const std::uint32_t>& b, Format format, int x, int y) {
  std::uint32_t difference = 0;
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    difference |= a.row(y, plane)[x] ^ b.row(y, plane)[x];
  }
  return difference == 0;
}

/// The largest difference in any channel. Equal infinities are 0 apart.
inline float distance_between(const TexelValue& a, const TexelValue& b) {
  float largest = 0;
  for (int i = 0; i < 4; ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

}  // namespace ingot::judge
