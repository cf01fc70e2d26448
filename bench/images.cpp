#include "bench/images.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace ingot::bench {
namespace {

/// Value noise in [0, 1] that repeats every `side` units.
class SmoothNoise {
 public:
  explicit SmoothNoise(Random& random) {
    for (float& value : lattice_) value = random.between(0, 1);
  }

  /// For coordinates that are not negative.
  [[nodiscard]] float fractal(float x, float y, int octaves) const {
    float sum = 0.5F;
    for (int octave = 0; octave < octaves; ++octave) {
      const auto scale = static_cast<float>(1 << octave);
      sum += (at(x * scale, y * scale) - 0.5F) * 0.5F / scale;
    }
    return sum;
  }

 private:
  static constexpr unsigned side = 64;

  [[nodiscard]] float at(float x, float y) const {
    const auto column = static_cast<unsigned>(x);
    const auto row = static_cast<unsigned>(y);
    const auto corner = [&](unsigned right, unsigned up) {
      return lattice_[(row + up) % side * side + (column + right) % side];
    };
    const auto mix = [](float a, float b, float t) { return a + (b - a) * t * t * (3 - 2 * t); };
    const float across = x - static_cast<float>(column);
    return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across),
               y - static_cast<float>(row));
  }

  std::array<float, side * side> lattice_{};
};

constexpr int ridges = 4;

/// `crests` are the heights of the ridges at `u`, nearest first.
Vec3<float> landscape(const SmoothNoise& field, float u, float v,
                      const std::array<float, ridges>& crests) {
  const Vec3<float> haze{0.80F, 0.82F, 0.86F};
  for (int ridge = 0; ridge < ridges; ++ridge) {
    if (v > crests[ridge]) continue;
    const float distance = static_cast<float>(ridge) / ridges;
    const float detail = field.fractal(u * (14 + 30 * distance), v * (30 + 40 * distance), 4);
    const Vec3<float> ground = Vec3<float>{detail, 0.3F + 0.7F * detail, 0.25F} * (detail * 1.1F);
    return ground + (haze - ground) * (distance * 0.8F);
  }
  const Vec3<float> sky = haze + (Vec3<float>{0.15F, 0.35F, 0.80F} - haze) * (v * v);
  const float cloud = std::clamp(field.fractal(u * 3, v * 9, 5) * 5 - 2.4F, 0.0F, 1.0F);
  return sky + (Vec3<float>{1, 0.98F, 0.95F} - sky) * cloud;
}

}  // namespace

Texture photograph(int width, int height, std::uint32_t seed) {
  Random random(seed);
  const SmoothNoise field(random);
  const float pixel_size = 1.0F / static_cast<float>(height);
  std::vector<std::uint32_t> words(static_cast<std::size_t>(width) * height, 0xff000000U);
  for (int x = 0; x < width; ++x) {
    const float u = static_cast<float>(x) * pixel_size;
    std::array<float, ridges> crests{};
    for (int ridge = 0; ridge < ridges; ++ridge) {
      const auto rank = static_cast<float>(ridge);
      crests[ridge] = 0.02F + 0.11F * rank + 0.45F * field.fractal(u * (2 + rank), 7 * rank, 7);
    }
    for (int y = 0; y < height; ++y) {
      const Vec3<float> color = landscape(field, u, static_cast<float>(y) * pixel_size, crests);
      for (int channel = 0; channel < 3; ++channel) {
        const float level = std::clamp(color[channel] * 255 + random.between(-2, 3), 0.0F, 255.0F);
        words[y * width + x] |= static_cast<std::uint32_t>(level) << (8 * channel);
      }
    }
  }
  return Texture::from_words(Format::Rgba8, width, height, words);
}

Texture noise(int width, int height, std::uint32_t seed) {
  Random random(seed);
  std::vector<std::uint32_t> words(static_cast<std::size_t>(width) * height);
  std::ranges::generate(words, [&] { return random.word(); });
  return Texture::from_words(Format::Rgba8, width, height, words);
}

Agreement agreement(const Texture& a, const Texture& b) {
  assert(a.width() == b.width() && a.height() == b.height());
  const std::vector<std::uint32_t> left = a.to_words();
  const std::vector<std::uint32_t> right = b.to_words();
  Agreement result;
  for (std::size_t i = 0; i < left.size(); ++i) {
    int difference = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const auto byte = [&](std::uint32_t word) { return static_cast<int>((word >> shift) & 255); };
      difference = std::max(difference, std::abs(byte(left[i]) - byte(right[i])));
    }
    result.exact_share += difference == 0 ? 1 : 0;
    result.within_3_share += difference <= 3 ? 1 : 0;
    result.largest_difference = std::max(result.largest_difference, difference);
  }
  result.exact_share /= static_cast<double>(left.size());
  result.within_3_share /= static_cast<double>(left.size());
  return result;
}

}  // namespace ingot::bench
