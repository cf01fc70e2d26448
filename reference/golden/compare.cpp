#include "reference/golden/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "reference/golden/png_writer.hpp"

namespace ingot {
namespace {

int channel(std::uint32_t pixel, int index) {
  return static_cast<int>((pixel >> (8 * index)) & 0xffU);
}

std::string spell(std::uint32_t pixel) {
  return fmt::format("[{}, {}, {}, {}]", channel(pixel, 0), channel(pixel, 1), channel(pixel, 2),
                     channel(pixel, 3));
}

std::int64_t area(const Texture& picture) {
  return std::int64_t{picture.width()} * picture.height();
}

Comparison compare_pixels(const Texture& expected, const Texture& actual) {
  std::int64_t count = 0;
  int largest = 0;
  std::string first;
  const int width = expected.width();
  for (int y = expected.height() - 1; y >= 0; --y) {
    const std::uint32_t* wanted = expected.words().row(y);
    const std::uint32_t* found = actual.words().row(y);
    if (std::equal(wanted, wanted + width, found)) continue;
    for (int x = 0; x < width; ++x) {
      if (wanted[x] == found[x]) continue;
      for (int i = 0; i < 4; ++i) {
        largest = std::max(largest, std::abs(channel(wanted[x], i) - channel(found[x], i)));
      }
      if (++count > 1) continue;
      first = fmt::format("({}, {}) from the top left, texel ({}, {}): expected {}, found {}", x,
                          expected.height() - 1 - y, x, y, spell(wanted[x]), spell(found[x]));
    }
  }
  if (count == 0) return {0, fmt::format("all {} pixels are equal", area(expected))};
  return {count, fmt::format("{} of {} pixels differ, by up to {}; the first is {}", count,
                             area(expected), largest, first)};
}

}  // namespace

Comparison compare_pictures(const Texture& expected, const Texture& actual) {
  const Texture wanted = as_picture(expected);
  const Texture found = as_picture(actual);
  if (wanted.width() == found.width() && wanted.height() == found.height()) {
    return compare_pixels(wanted, found);
  }
  return {std::max(area(wanted), area(found)),
          fmt::format("the sizes differ: expected {}x{}, found {}x{}", wanted.width(),
                      wanted.height(), found.width(), found.height())};
}

}  // namespace ingot
