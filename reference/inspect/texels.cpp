#include "reference/inspect/texels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "passes/scenario/expectation.hpp"

namespace ingot {
namespace {

float packed_number(std::uint32_t word, Reading reading) {
  return decode_number(word,
                       reading == Reading::Int24 ? TexelEncoding::Int24 : TexelEncoding::Float32);
}

/// Texel (x, y) of the result is texel (area.x + x / side, area.y + y / side).
Texture resampled(const Texture& texture, const Rect& area, int side) {
  Texture result(texture.format(), area.width * side, area.height * side);
  const TexelWords<const std::uint32_t> source = texture.words();
  const TexelWords<std::uint32_t> target = result.writable_words();
  for (int plane = 0; plane < words_per_texel(texture.format()); ++plane) {
    for (int y = 0; y < result.height(); ++y) {
      const std::uint32_t* from = source.row(area.y + y / side, plane) + area.x;
      std::uint32_t* to = target.row(y, plane);
      if (side == 1) {
        std::copy_n(from, area.width, to);
      } else {
        for (int x = 0; x < area.width; ++x) to = std::fill_n(to, side, from[x]);
      }
    }
  }
  return result;
}

bool spans_are_equal(const Texture& a, const Texture& b, int x, int y, int width) {
  for (int plane = 0; plane < words_per_texel(a.format()); ++plane) {
    const std::uint32_t* first = a.words().row(y, plane) + x;
    if (!std::equal(first, first + width, b.words().row(y, plane) + x)) return false;
  }
  return true;
}

}  // namespace

std::string_view name_of(Format format) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"RGBA8", "R16F", "RGBA16F", "R32F", "RGBA32F", "R32I", "depth16", "depth24", "depth32F"});
  return names.at(static_cast<std::size_t>(format));
}

std::string DecodedTexel::text() const {
  if (reading == Reading::Bytes) return fmt::format("[{}]", fmt::join(numbers, ", "));
  if (numbers.size() > 1) return fmt::format("({})", fmt::join(numbers, ", "));
  if (distance) return fmt::format("{} ({:.4g} blocks away)", numbers.front(), *distance);
  return fmt::format("{}{}", numbers.front(), label.empty() ? "" : " (" + label + ")");
}

JsonValue DecodedTexel::json() const {
  const auto number = [&](float value) {
    const bool is_whole = reading == Reading::Bytes || reading == Reading::Int24;
    return is_whole ? JsonValue(static_cast<int>(value)) : JsonValue(value);
  };
  return numbers.size() == 1 ? number(numbers.front()) : json_array(numbers, number);
}

DecodedTexel Decoder::decode(const Texture& texture, int x, int y) const {
  DecodedTexel decoded{.reading = reading};
  if (texture.format() != Format::Rgba8) {
    if (reading != Reading::Depth) decoded.reading = Reading::Float;
    const Vec4<float> color = texture.texel(x, y);
    decoded.numbers = {color.x, color.y, color.z, color.w};
    decoded.numbers.resize(has_four_channels(texture.format()) ? 4 : 1);
  } else if (const std::uint32_t word = texture.words().row(y)[x]; reading == Reading::Bytes) {
    for (int shift = 0; shift < 32; shift += 8) decoded.numbers.push_back((word >> shift) & 0xffU);
  } else {
    decoded.numbers = {packed_number(word, reading)};
  }
  if (decoded.numbers.size() > 1) return decoded;

  const float number = decoded.numbers.front();
  if (number >= 0 && number < static_cast<float>(labels.size()) && number == std::floor(number)) {
    decoded.label = labels[static_cast<std::size_t>(number)];
  }
  if (reading == Reading::Depth && depth_scale && number >= 0 && number <= 1) {
    decoded.distance = static_cast<float>(depth_scale->numerator / (number + depth_scale->offset));
  }
  return decoded;
}

Texture Decoder::numbers_of(const Texture& texture) const {
  if (texture.format() != Format::Rgba8 || reading == Reading::Bytes) return texture;
  std::vector<std::uint32_t> words = texture.to_words();
  for (std::uint32_t& word : words)
    word = std::bit_cast<std::uint32_t>(packed_number(word, reading));
  return Texture::from_words(Format::R32f, texture.width(), texture.height(), words);
}

bool contains_texel(const Rect& area, int x, int y) {
  return x >= area.x && x - area.x < area.width && y >= area.y && y - area.y < area.height;
}

Rect area_of(const Texture& texture) { return {0, 0, texture.width(), texture.height()}; }

Texture cropped(const Texture& texture, const Rect& area) { return resampled(texture, area, 1); }

Texture magnified(const Texture& texture, int side) {
  return resampled(texture, area_of(texture), side);
}

bool rows_are_equal(const Texture& a, const Texture& b, int y) {
  return spans_are_equal(a, b, 0, y, a.width());
}

bool texels_are_equal(const Texture& a, const Texture& b, int x, int y) {
  return spans_are_equal(a, b, x, y, 1);
}

std::int64_t count_changed_texels(const Texture& a, const Texture& b) {
  std::int64_t count = 0;
  for (int y = 0; y < a.height(); ++y) {
    if (rows_are_equal(a, b, y)) continue;
    for (int x = 0; x < a.width(); ++x) count += texels_are_equal(a, b, x, y) ? 0 : 1;
  }
  return count;
}

}  // namespace ingot
