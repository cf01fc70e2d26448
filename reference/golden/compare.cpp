#include "reference/golden/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "reference/golden/png_writer.hpp"

namespace ingot {
namespace {

Vec4<int> bytes_at(const Texture& image, int x, int y) {
  const std::uint32_t word = image.words().row(y)[x];
  return make_vec<4>([&](int i) { return static_cast<int>((word >> (8 * i)) & 0xffU); });
}

Vec4<float> floats_at(const Texture& image, int x, int y) { return image.texel(x, y); }

template <class Number>
std::string spell(const Vec4<Number>& texel, Format format) {
  if (!has_four_channels(format)) return fmt::format("{}", texel.x);
  return fmt::format("[{}, {}, {}, {}]", texel.x, texel.y, texel.z, texel.w);
}

std::int64_t area(const Texture& picture) {
  return std::int64_t{picture.width()} * picture.height();
}

bool have_one_size(const Texture& a, const Texture& b) {
  return a.width() == b.width() && a.height() == b.height();
}

bool have_same_row(const Texture& a, const Texture& b, int y) {
  const auto layout = [](Format format) { return is_depth(format) ? Format::R32f : format; };
  if (layout(a.format()) != layout(b.format())) return false;
  for (int plane = 0; plane < words_per_texel(a.format()); ++plane) {
    const std::uint32_t* row = a.words().row(y, plane);
    if (!std::equal(row, row + a.width(), b.words().row(y, plane))) return false;
  }
  return true;
}

template <auto texel_at>
Comparison compare_pixels(const Texture& expected, const Texture& actual) {
  using Bits = std::array<std::uint32_t, 4>;
  std::int64_t count = 0;
  decltype(texel_at(expected, 0, 0).x) largest = 0;
  std::string first;
  for (int y = expected.height() - 1; y >= 0; --y) {
    if (have_same_row(expected, actual, y)) continue;
    for (int x = 0; x < expected.width(); ++x) {
      const auto wanted = texel_at(expected, x, y);
      const auto found = texel_at(actual, x, y);
      if (std::bit_cast<Bits>(wanted) == std::bit_cast<Bits>(found)) continue;
      for (int i = 0; i < 4; ++i) largest = std::max(largest, std::abs(wanted[i] - found[i]));
      if (++count > 1) continue;
      first = fmt::format("({}, {}) from the top left, texel ({}, {}): expected {}, found {}", x,
                          expected.height() - 1 - y, x, y, spell(wanted, expected.format()),
                          spell(found, actual.format()));
    }
  }
  if (count == 0) return {0, fmt::format("all {} pixels are equal", area(expected))};
  return {count, fmt::format("{} of {} pixels differ, by up to {}; the first is {}", count,
                             area(expected), largest, first)};
}

}  // namespace

Comparison compare_pictures(const Texture& expected, const Texture& actual) {
  if (expected.format() == Format::Rgba8 || actual.format() == Format::Rgba8) {
    const Texture wanted = as_picture(expected);
    const Texture found = as_picture(actual);
    if (have_one_size(wanted, found)) return compare_pixels<bytes_at>(wanted, found);
  }
  if (have_one_size(expected, actual)) return compare_pixels<floats_at>(expected, actual);
  return {std::max(area(expected), area(actual)),
          fmt::format("the sizes differ: expected {}x{}, found {}x{}", expected.width(),
                      expected.height(), actual.width(), actual.height())};
}

}  // namespace ingot
