// One way in which a conforming GPU may differ from Ingot. docs/judge.md gives each one's range.
// A program is varied when its draw's uniforms hold `variation_block`, and is untouched otherwise.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "raster/program/resources.hpp"

namespace ingot {

/// From -1 to 1, as a share of the whole latitude, unless it says otherwise. 0 changes nothing.
enum class Knob : std::uint8_t {
  /// Any bits. Unless they are zero, each value is moved up or down by a hash of itself.
  Seed,

  // Around the stages.
  ShiftX,
  ShiftY,
  CoarseSnap,  ///< 0 or 1: four sub-pixel bits.
  Depth,
  PolygonOffset,
  Output,
  Blend,

  // In the stages.
  TexelX,
  TexelY,
  Filter,
  Level,
  Function,

  // In the stages, and costly: these need `Latitude::Fine`.
  SumBelow,  ///< -1, 0 or 1: the ulps to add to a sum that was rounded down.
  SumAbove,
  ProductBelow,
  ProductAbove,
  Quotient,    ///< -1, 0 or 1: the ulps to add to a reciprocal or a square root.
  Reciprocal,  ///< 0 or 1: a / b is a * (1 / b).
  Unfused,     ///< 0 or 1.
  ByteScale,   ///< 0 or 1: unorm8 reads as v * (1 / 255).
  Derivative,
  Probe,    ///< 0 or 1: whatever is undefined gives `Garbage`.
  Garbage,  ///< Any number.
};

/// Which knobs a stage is compiled to heed.
enum class Latitude : std::uint8_t { None, Coarse, Fine };

/// No GLSL block can have this name.
inline constexpr std::string_view variation_block = "ingot:variation";

struct Variation {
  std::array<float, static_cast<std::size_t>(Knob::Garbage) + 1> knobs{};

  float& operator[](Knob knob) { return knobs[static_cast<std::size_t>(knob)]; }
  float operator[](Knob knob) const { return knobs[static_cast<std::size_t>(knob)]; }
};

/// The knobs as words, or null for a draw that is not varied.
inline const std::uint32_t* variation_words(const Resources& resources) {
  const auto found = resources.uniforms.find(variation_block);
  return found == resources.uniforms.end() ? nullptr : found->second.data();
}

inline Latitude latitude_of(const Resources& resources) {
  const std::uint32_t* words = variation_words(resources);
  if (words == nullptr) return Latitude::None;
  const bool is_fine =
      std::any_of(words + static_cast<std::size_t>(Knob::SumBelow),
                  words + Variation().knobs.size(), [](std::uint32_t word) { return word != 0; });
  return is_fine ? Latitude::Fine : Latitude::Coarse;
}

}  // namespace ingot
