// The oracle shares the sampler, so it is checked here against a model in double precision.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "raster/program/channel_lanes.hpp"
#include "raster/program/native_resources.hpp"

namespace ingot {
namespace {

constexpr std::array wraps{Wrap::ClampToEdge, Wrap::Repeat, Wrap::MirroredRepeat,
                           Wrap::ClampToBorder};

float random_unit(std::mt19937& random) { return static_cast<float>(random() >> 8U) * 0x1p-24F; }

Texture noise(Format format, int width, int height, std::mt19937& random) {
  Texture texture(format, width, height);
  for (int i = 0; i < width * height; ++i) {
    texture.set_texel(i % width, i / width,
                      make_vec<4>([&](int /*c*/) { return random_unit(random); }));
  }
  return texture;
}

Vec4<float> plain(const Vec4<Float<Scalar>>& color) {
  return make_vec<4>([&](int i) { return value_of(color[i]); });
}

Vec4<float> sampled(const Texture& texture, const SamplerState& state, const Lookup<Scalar>& lookup,
                    float lod = 0) {
  return plain(sample(make_sampler<Scalar>(texture, state), lookup, Float<Scalar>(lod)));
}

/// OpenGL 3.3, section 3.8.11, on the red channel.
struct Model {
  const Texture& texture;
  SamplerState state;

  /// -1 for the border.
  static int wrapped(Wrap mode, int i, int size) {
    const auto modulo = [](int a, int b) { return (a % b + b) % b; };
    const auto mirror = [](int a) { return a >= 0 ? a : -(1 + a); };
    if (mode == Wrap::Repeat) return modulo(i, size);
    if (mode == Wrap::MirroredRepeat) return size - 1 - mirror(modulo(i, 2 * size) - size);
    if (mode == Wrap::ClampToEdge) return std::clamp(i, 0, size - 1);
    return i >= 0 && i < size ? i : -1;
  }

  [[nodiscard]] double texel(double u, double v, int level) const {
    const int x = wrapped(state.wrap_s, static_cast<int>(std::floor(u)), texture.width(level));
    const int y = wrapped(state.wrap_t, static_cast<int>(std::floor(v)), texture.height(level));
    return x < 0 || y < 0 ? state.border_color[0] : texture.texel(x, y, level).x;
  }

  [[nodiscard]] double filtered(double s, double t, int level) const {
    const double u = s * texture.width(level);
    const double v = t * texture.height(level);
    if (state.min_filter == Filter::Nearest) return texel(u, v, level);
    const auto row = [&](double y) {
      return std::lerp(texel(u - 0.5, y, level), texel(u + 0.5, y, level),
                       u - 0.5 - std::floor(u - 0.5));
    };
    return std::lerp(row(v - 0.5), row(v + 0.5), v - 0.5 - std::floor(v - 0.5));
  }

  [[nodiscard]] double sample(double s, double t, double lod) const {
    const double level = std::clamp(lod, 0.0, texture.levels() - 1.0);
    if (state.mip_filter == MipFilter::None) return filtered(s, t, 0);
    if (state.mip_filter == MipFilter::Nearest)
      return filtered(s, t, static_cast<int>(std::ceil(level + 0.5)) - 1);
    return std::lerp(filtered(s, t, static_cast<int>(level)),
                     filtered(s, t, static_cast<int>(std::ceil(level))), level - std::floor(level));
  }
};

SamplerState random_state(std::mt19937& random) {
  const auto filter = static_cast<Filter>(random() % 2);
  return {filter,
          filter,
          static_cast<MipFilter>(random() % 3),
          wraps.at(random() % 4),
          wraps.at(random() % 4),
          Compare::LessEqual,
          {0.25F, 0.5F, 0.75F, 1}};
}

// Coordinates are multiples of 1/256, so that 8-bit weights lose nothing.
TEST(Sampler, FollowsTheSpecificationForEveryFilterWrapAndFormat) {
  std::mt19937 random(1);
  for (const Format format : {Format::Rgba8, Format::R16f, Format::Rgba16f, Format::R32f,
                              Format::Rgba32f, Format::Depth24}) {
    const Texture texture = noise(format, 13, 6, random).with_mipmaps();
    for (int i = 0; i < 20000; ++i) {
      const SamplerState state = random_state(random);
      const auto step = [&] {
        return static_cast<float>(static_cast<int>(random() % 1500) - 500) / 256;
      };
      const float s = step();
      const float t = step();
      const float lod = step();
      ASSERT_NEAR(sampled(texture, state, {.uv = {s, t}}, lod).x,
                  (Model{texture, state}.sample(s, t, lod)), 3e-7)
          << "case " << i << " of format " << static_cast<int>(format);
    }
  }
}

TEST(Sampler, BilinearWeightsAreWithinHalfAStep) {
  std::mt19937 random(2);
  const Texture texture = noise(Format::Rgba8, 37, 21, random);
  const SamplerState state{Filter::Linear, Filter::Linear};
  for (int i = 0; i < 20000; ++i) {
    const float s = random_unit(random);
    const float t = random_unit(random);
    ASSERT_NEAR(sampled(texture, state, {.uv = {s, t}}).x, (Model{texture, state}.sample(s, t, 0)),
                1.0 / 256);
  }
}

TEST(Sampler, MipmapsAverageAndTheLevelFollowsTheLongerGradient) {
  const Texture texture =
      Texture::from_words(Format::Rgba8, 4, 2, std::array{0U, 8U, 100U, 100U, 16U, 24U, 200U, 200U})
          .with_mipmaps();
  ASSERT_EQ(texture.levels(), 3);
  EXPECT_EQ(texture.texel(0, 0, 1).x, 12.0F / 255);
  EXPECT_EQ(texture.texel(1, 0, 1).x, 150.0F / 255);
  EXPECT_EQ(texture.texel(0, 0, 2).x, 81.0F / 255);
  // Three texels across and four down.
  EXPECT_NEAR(
      value_of(level_of_detail(make_sampler<Scalar>(texture, {}), {0.75F, 2.0F}, {0.0F, 1.0F})),
      std::log2(5.0), 0.001);
}

TEST(Sampler, MagnifiesAndMinifiesWithTheirOwnFilters) {
  const Texture texture = Texture::from_words(Format::Rgba8, 2, 1, std::array{0U, 255U});
  const SamplerState state{.min_filter = Filter::Linear, .mag_filter = Filter::Nearest};
  EXPECT_EQ(sampled(texture, state, {.uv = {0.5F, 0.5F}}, 0).x, 1);
  EXPECT_EQ(sampled(texture, state, {.uv = {0.5F, 0.5F}}, 0.1F).x, 0.5F);
}

TEST(Sampler, ComparesDepthsBeforeFiltering) {
  Texture texture(Format::Depth32f, 2, 1);
  texture.set_texel(0, 0, {0.2F});
  texture.set_texel(1, 0, {0.8F});
  SamplerState state{Filter::Linear, Filter::Linear};
  const Lookup<Scalar> lookup{.uv = {0.375F, 0.5F}, .reference = 0.5F};
  EXPECT_EQ(sampled(texture, state, lookup).x, 0.25F);
  state.compare = Compare::Greater;
  EXPECT_EQ(sampled(texture, state, lookup).x, 0.75F);
}

TEST(Sampler, FetchesZeroOutsideTheImageAndItsLevels) {
  Texture texture(Format::R32f, 4, 4);
  texture.clear({5});
  const Texture levels = texture.with_mipmaps();
  const auto fetch = [&](int x, int y, int level) {
    const Vec4<float> color =
        plain(texel_fetch(make_sampler<Scalar>(levels, {}), {x, y}, Int<Scalar>(level)));
    return color.x + color.w;
  };
  EXPECT_EQ(fetch(3, 3, 0), 6);
  EXPECT_EQ(fetch(1, 1, 1), 6);
  for (const auto [x, y, level] : {std::array{4, 0, 0},
                                   {0, -1, 0},
                                   {2, 0, 1},
                                   {0, 0, 3},
                                   {0, 0, -1},
                                   {0, 0, 32},
                                   {INT32_MIN, INT32_MAX, 0}}) {
    EXPECT_EQ(fetch(x, y, level), 0);
  }
}

/// Rows of coordinates that step about a texel a lane, which is what reaches the fast paths.
std::array<Channel, 2> coordinate_rows(const Texture& texture, std::mt19937& random) {
  constexpr std::array fractions{0.5F, 0.5F, 0.0F, 0.3F};
  constexpr std::array wild{NAN, INFINITY, -INFINITY, 3e9F, -1e30F};
  const float first_x = static_cast<float>(random() % 50) - 5 + fractions.at(random() % 4);
  const float first_y = static_cast<float>(random() % 9) - 2 + fractions.at(random() % 4);
  const float step = random() % 4 == 0 ? 3 * random_unit(random) : 1;
  std::array<Channel, 2> uv{};
  for (int lane = 0; lane < 2 * Simd::columns; ++lane) {
    const int row = lane % 2;
    const int column = lane / 2;
    Vec2<float> at{
        (first_x + step * static_cast<float>(column)) / static_cast<float>(texture.width()),
        (first_y + step * static_cast<float>(row)) / static_cast<float>(texture.height())};
    if (random() % 200 == 0) at[lane % 2] = wild.at(random() % wild.size());
    for (int axis = 0; axis < 2; ++axis)
      uv.at(axis).rows[row][column] = std::bit_cast<std::uint32_t>(at[axis]);
  }
  return uv;
}

template <Lanes L>
std::vector<std::uint32_t> sample_rows(const BoundSampler& sampler,
                                       const std::array<Channel, 2>& uv) {
  std::array<Channel, 8> results{};
  for (int column = 0; column < Simd::columns; column += L::columns) {
    const Vec2<Float<L>> at{load_channel<float, L>(uv[0], column),
                            load_channel<float, L>(uv[1], column)};
    const Vec4<Float<L>> filtered = texture(sampler, at);
    const Vec4<Float<L>> fetched = texture_fetch(sampler, to_int(at * Vec2<float>{48, 6}));
    for (int i = 0; i < 8; ++i)
      store_channel(results.at(i), column, i < 4 ? filtered[i] : fetched[i - 4]);
  }
  std::vector<std::uint32_t> words;
  for (const Channel& channel : results) {
    for (const auto& row : channel.rows)
      words.insert(words.end(), row.begin(), row.begin() + Simd::columns);
  }
  return words;
}

TEST(Sampler, FastPathsGiveTheGeneralPathsBits) {
  std::mt19937 random(3);
  for (const Format format : {Format::Rgba8, Format::Rgba16f, Format::Rgba32f, Format::Depth32f}) {
    Texture cleared(format, 48, 6);
    cleared.clear({0.1F, 0.2F, 0.3F, 0.4F});
    for (const Texture& texture : {noise(format, 48, 6, random).with_mipmaps(),
                                   noise(format, 32, 4, random).with_mipmaps(), cleared}) {
      for (int i = 0; i < 3000; ++i) {
        SamplerState state = random_state(random);
        if (i % 2 == 0) state = {state.min_filter, state.mag_filter};
        const BoundSampler sampler(texture, state);
        const std::array<Channel, 2> uv = coordinate_rows(texture, random);
        ASSERT_EQ(sample_rows<Simd>(sampler, uv), sample_rows<Quad>(sampler, uv)) << "case " << i;
      }
    }
  }
}

}  // namespace
}  // namespace ingot
