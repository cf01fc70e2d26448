#include "passes/items/atlas/mip_level.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ingot {
namespace {

/// x to the power 2.2, for x from 1/256 to 1. The fifth root is Newton's, since libm's `pow`
/// differs between systems.
constexpr double gamma_to_light(double x) {
  double root = 1;
  for (int i = 0; i < 16; ++i) root = (4 * root + x / (root * root * root * root)) / 5;
  return x * x * root;
}

template <class Value, class Make>
constexpr std::array<Value, 256> byte_table(const Make& make) {
  std::array<Value, 256> table{};
  for (std::size_t byte = 1; byte < table.size(); ++byte) table[byte] = make(byte);
  return table;
}

constexpr auto light_of_byte = byte_table<float>([](std::size_t byte) {
  return static_cast<float>(gamma_to_light(static_cast<float>(byte) / 255));
});

// The least light that gives each byte. The game takes the root in double precision and truncates;
// for a sprite without holes it rounds the root to a float first.
constexpr auto least_light_with_holes = byte_table<double>(
    [](std::size_t byte) { return gamma_to_light(static_cast<double>(byte) / 255); });
constexpr auto least_light_without_holes = byte_table<double>([](std::size_t byte) {
  const double exact = static_cast<double>(byte) / 255;
  const auto nearest = static_cast<float>(exact);
  const std::uint32_t above = std::bit_cast<std::uint32_t>(nearest) + (nearest < exact ? 1 : 0);
  return gamma_to_light(
      (double{std::bit_cast<float>(above - 1)} + double{std::bit_cast<float>(above)}) / 2);
});

std::uint32_t blend_in_light(std::array<std::uint32_t, 4> texels, bool has_holes) {
  constexpr std::uint32_t least_kept_alpha = 96;
  const auto& least_light = has_holes ? least_light_with_holes : least_light_without_holes;
  for (std::uint32_t& texel : texels) texel = texel >> 24 == 0 ? 0 : texel;

  std::uint32_t blend = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    float sum = 0;
    for (const std::uint32_t texel : texels) sum += light_of_byte[texel >> shift & 0xff];
    const double light = sum / 4;
    // A binary search without branches, which would be mispredicted half of the time.
    std::uint32_t byte = 0;
    for (std::uint32_t step = 128; step > 0; step /= 2) {
      byte += step * static_cast<std::uint32_t>(least_light[byte + step] <= light);
    }
    blend |= byte << shift;
  }
  return has_holes && blend >> 24 < least_kept_alpha ? blend & 0xffffff : blend;
}

}  // namespace

SpritePicture next_mip_level(const SpritePicture& above, bool has_holes) {
  SpritePicture level{above.width / 2, above.height / 2};
  level.texels.reserve(above.texels.size() / 4);
  for (int y = 0; y < level.height; ++y) {
    const std::uint32_t* upper = above.row(2 * y);
    const std::uint32_t* lower = above.row(2 * y + 1);
    for (int x = 0; x < 2 * level.width; x += 2) {
      level.texels.push_back(
          blend_in_light({upper[x], upper[x + 1], lower[x], lower[x + 1]}, has_holes));
    }
  }
  return level;
}

}  // namespace ingot
