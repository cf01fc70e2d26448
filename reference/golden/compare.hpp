// Comparison of pictures: all four channels, also under alpha 0, and exact unless told otherwise.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "raster/texture/texture.hpp"
#include "reference/judge/judgement.hpp"

namespace ingot {

struct Tolerance {
  /// How far red, green, blue and alpha may each be off: in levels of 255, or for floats in value.
  std::array<float, 4> channels{};
  /// How many pixels may be off by more: this number, or this percentage of those compared.
  std::int64_t pixels = 0;
  double percent = 0;
  /// RGBA8. A pixel is left out unless the mask is black or wholly transparent there.
  std::optional<Texture> mask;
};

struct Comparison {
  /// Those past the channels' tolerance. Between pictures of different sizes, all of the larger.
  std::int64_t differing_pixels = 0;
  std::int64_t allowed_pixels = 0;
  /// How many differ, by how much, and the first from the top left; or that the sizes differ.
  std::string summary;
  /// Absent if the sizes differ. The tolerance is the envelope, the masked pixels are the
  /// unconstrained ones, and `worst` holds the first that differs.
  std::optional<TargetJudgement> pixels;

  [[nodiscard]] bool equal() const { return differing_pixels == 0; }
  [[nodiscard]] bool passed() const { return differing_pixels <= allowed_pixels; }
};

/// With no tolerance, floats are compared by their bits. An RGBA8 image may stand for another
/// format, as `as_picture` gives it. Throws InputError for a mask of another size, and for a
/// tolerance that is negative, not a number, or so wide that no picture could fail.
Comparison compare_pictures(const Texture& expected, const Texture& actual,
                            const Tolerance& tolerance = {});

bool have_one_size(const Texture& a, const Texture& b);
/// For two that do not.
Comparison compare_sizes(const Texture& expected, const Texture& actual);

}  // namespace ingot
