// Texels as the numbers that they stand for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raster/pipeline/state.hpp"
#include "raster/texture/texture.hpp"
#include "reference/report/json_value.hpp"

namespace ingot {

/// The first three are `TexelEncoding`. `Depth` is a float, with the distance that it stands for.
enum class Reading : std::uint8_t { Bytes, Int24, Float, Depth };

inline constexpr auto reading_names =
    std::to_array<std::string_view>({"bytes", "int24", "float", "depth"});

std::string_view name_of(Format format);

struct DecodedTexel {
  Reading reading = Reading::Bytes;
  /// One, or four channels.
  std::vector<float> numbers;
  /// What the scenario calls that number, or empty.
  std::string label;
  /// Of a depth: along the view, in blocks.
  std::optional<float> distance;

  /// "[255, 64, 48, 12]", "9.5", "1 (won)" or "0.99 (5 blocks away)".
  [[nodiscard]] std::string text() const;
  /// A number, or an array of four.
  [[nodiscard]] JsonValue json() const;
};

/// The distance at window depth d is `numerator / (d + offset)`.
struct DepthScale {
  double numerator = 0;
  double offset = 0;
};

struct Decoder {
  /// Only RGBA8 holds bytes or int24. Other formats are then read as floats.
  Reading reading = Reading::Bytes;
  std::vector<std::string> labels;
  std::optional<DepthScale> depth_scale;

  [[nodiscard]] DecodedTexel decode(const Texture& texture, int x, int y) const;
  /// The numbers of an RGBA8 image as R32F, unless they are its bytes. Other formats are theirs.
  [[nodiscard]] Texture numbers_of(const Texture& texture) const;
};

bool contains_texel(const Rect& area, int x, int y);
Rect area_of(const Texture& texture);

/// The area must lie in the texture.
Texture cropped(const Texture& texture, const Rect& area);
/// Each texel becomes a square of that side.
Texture magnified(const Texture& texture, int side);

/// These compare bits, of textures of one format and size.
bool rows_are_equal(const Texture& a, const Texture& b, int y);
bool texels_are_equal(const Texture& a, const Texture& b, int x, int y);
std::int64_t count_changed_texels(const Texture& a, const Texture& b);

}  // namespace ingot
