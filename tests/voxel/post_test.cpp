// Each post step, on images that the test supplies, against values worked out in double precision.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <string>

#include "passes/voxel/render_context.hpp"
#include "passes/world/noise.hpp"
#include "tests/voxel/scenes.hpp"

namespace ingot::voxel {
namespace {

using Painter = std::function<Vec4<float>(int, int)>;
/// A channel's value at a texel.
using Expected = std::function<double(int, int, int)>;

constexpr int post_width = 96;
constexpr int post_height = 64;
constexpr double byte_step = 1.0 / 255;
constexpr Settings no_effects{.shadow_quality = 0,
                              .bloom = false,
                              .god_rays = false,
                              .ssao = false,
                              .fxaa = false,
                              .contrast = 1,
                              .sepia = 0,
                              .vignette = 0};

Settings only(bool Settings::* effect) {
  Settings settings = no_effects;
  settings.*effect = true;
  return settings;
}

/// Runs the post chain on painted targets, with a field of view of 90 degrees and the sun ahead.
std::unique_ptr<Backend> post_process(const Settings& settings,
                                      const std::map<std::string, Painter>& painters,
                                      float sun_elevation = 0) {
  Pipeline pipeline(settings);
  pipeline.add({"paint", Stage::Opaque, 0, [&](RenderContext& context) {
                  for (const auto& [name, paint] : painters) {
                    const TargetId id = context.frame().find_target(name).value();
                    Texture image(context.frame().target(id).format, post_width, post_height);
                    for (int y = 0; y < post_height; ++y) {
                      for (int x = 0; x < post_width; ++x) image.set_texel(x, y, paint(x, y));
                    }
                    context.copy({std::make_shared<const Texture>(image), id});
                  }
                }});
  const View view{.width = post_width,
                  .height = post_height,
                  .camera = {.fov_degrees = 90},
                  .sun_yaw_degrees = 0,
                  .sun_elevation_degrees = sun_elevation};
  return after_running(pipeline.frame(view).frame);
}

Painter speckles(std::uint32_t seed, int size = 1) {
  return [=](int x, int y) {
    return make_vec<4>([&](int i) {
      return static_cast<float>(white_noise(seed + i, x / size, y / size) % 256) / 255;
    });
  };
}

Painter everywhere(const Vec4<float>& color) {
  return [=](int /*x*/, int /*y*/) { return color; };
}

/// In unorm8 steps, over red, green and blue.
double largest_error(const Texture& image, const Expected& expected) {
  double largest = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      for (int i = 0; i < 3; ++i) {
        const double wanted = std::clamp(expected(x, y, i), 0.0, 1.0);
        largest = std::max(largest, std::abs(image.texel(x, y)[i] - wanted));
      }
    }
  }
  return largest / byte_step;
}

double clamped_texel(const Texture& image, int x, int y, int channel) {
  return image.texel(std::clamp(x, 0, image.width() - 1),
                     std::clamp(y, 0, image.height() - 1))[channel];
}

/// At a position in texels, whose centres lie at halves.
double filtered(const Texture& image, double x, double y, int channel) {
  const int left = static_cast<int>(std::floor(x - 0.5));
  const int bottom = static_cast<int>(std::floor(y - 0.5));
  const auto row = [&](int at) {
    return std::lerp(clamped_texel(image, left, at, channel),
                     clamped_texel(image, left + 1, at, channel), x - 0.5 - left);
  };
  return std::lerp(row(bottom), row(bottom + 1), y - 0.5 - bottom);
}

double luma_of(const Vec4<float>& color) {
  return 0.299 * color.x + 0.587 * color.y + 0.114 * color.z;
}

double gaussian_17(const std::function<double(int)>& tap) {
  constexpr std::array weights{0.152663, 0.141908, 0.113978, 0.0791,  0.047431,
                               0.024574, 0.011001, 0.004255, 0.001422};
  double sum = 0;
  for (int i = -8; i <= 8; ++i) sum += weights[std::abs(i)] * tap(i);
  return sum;
}

TEST(VoxelPost, ComposesTheMeanOfTheLayersOverTheScene) {
  const Painter scene = speckles(1);
  const Painter mean = speckles(5);
  const auto reveal = [](int x) { return static_cast<float>(x % 9) / 8; };
  const Painter accum = [&](int x, int y) {
    return vec4(mean(x, y).xyz(), 1) * std::ldexp(1.0F, y % 20 - 10);
  };
  const auto result = post_process(
      no_effects, {{"scene", scene}, {"oit_accum", accum}, {"oit_reveal", [&](int x, int /*y*/) {
                                                              return Vec4<float>{reveal(x)};
                                                            }}});
  EXPECT_LT(largest_error(result->read("main"),
                          [&](int x, int y, int i) {
                            return std::lerp<double>(mean(x, y)[i], scene(x, y)[i], reveal(x));
                          }),
            0.65);
}

TEST(VoxelPost, BloomIsAGaussianOfWhatGlows) {
  const Painter scene = speckles(1, 2);
  const Painter glow = [](int x, int y) {
    return Vec4<float>{(x / 8 + y / 8) % 5 == 0 ? 0.2F : 0};
  };
  const auto result = post_process(only(&Settings::bloom), {{"scene", scene}, {"glow", glow}});

  const Texture across = result->read("bloom_half_x");
  EXPECT_LT(largest_error(across,
                          [&](int x, int y, int i) {
                            return gaussian_17([&](int step) {
                              const int at = 2 * std::clamp(x + step, 0, across.width() - 1);
                              return scene(at, 2 * y)[i] * (0.06 + 3 * glow(at, 2 * y).x);
                            });
                          }),
            1.2);
  for (const auto& [source, blurred] :
       {std::pair{"bloom_half_x", "bloom_half"}, {"bloom_x", "bloom"}}) {
    const Texture before = result->read(source);
    EXPECT_LT(largest_error(result->read(blurred),
                            [&](int x, int y, int i) {
                              return gaussian_17(
                                  [&](int step) { return clamped_texel(before, x, y + step, i); });
                            }),
              0.7)
        << blurred;
  }

  const Texture bloom = result->read("bloom");
  EXPECT_LT(largest_error(result->read("main"),
                          [&](int x, int y, int i) {
                            const double added =
                                0.75 * filtered(bloom, (x + 0.5) / 4, (y + 0.5) / 4, i);
                            return 1 - (1 - scene(x, y)[i]) * (1 - added);
                          }),
            2.5)
      << "it is screened over the scene";
}

TEST(VoxelPost, GodRaysAreTheMeanOnTheWayToTheSun) {
  // An open sky, with a bar across it.
  const Painter glow = [](int x, int y) {
    return Vec4<float>{0, y >= 24 && !(x >= 56 && x < 64) ? 1.0F : 0};
  };
  const auto result = post_process(only(&Settings::god_rays),
                                   {{"scene", everywhere({1, 0.6F, 0.2F, 1})}, {"glow", glow}}, 30);
  const Texture source = result->read("god_rays_source");
  EXPECT_LT(largest_error(
                source, [&](int x, int y, int i) { return glow(4 * x, 4 * y).y * (1 - 0.4 * i); }),
            0.1);

  const double sun_x = source.width() / 2.0;
  const double sun_y = source.height() / 2.0 * (1 + std::tan(std::numbers::pi / 6));
  const auto smeared = [&](const Texture& image, double stride) {
    return [=](int x, int y, int i) {
      double sum = 0;
      for (int tap = 0; tap < 12; ++tap) {
        sum += filtered(image, std::lerp(x + 0.5, sun_x, tap * stride),
                        std::lerp(y + 0.5, sun_y, tap * stride), i);
      }
      return sum / 12;
    };
  };
  const Texture fine = result->read("god_rays_fine");
  EXPECT_LT(largest_error(fine, smeared(source, 1.0 / 144)), 0.8);
  EXPECT_LT(largest_error(result->read("god_rays"), smeared(fine, 1.0 / 12)), 0.8);
  EXPECT_GT(result->read("main").texel(40, 16).z, 0.21) << "rays light what lies under the sky";
}

/// A floor one block under the eye, which meets a wall `wall` blocks ahead.
Painter floor_and_wall(double wall) {
  return [=](int /*x*/, int y) {
    const double down = 1 - (y + 0.5) / post_height * 2;
    const double depth = down > 1 / wall ? 1 / down : wall;
    constexpr double near = 0.2;
    constexpr double far = 1024;
    return Vec4<float>{static_cast<float>(far * (depth - near) / (depth * (far - near)))};
  };
}

TEST(VoxelPost, SsaoDarkensACornerAndLeavesPlanesAlone) {
  const auto result = post_process(only(&Settings::ssao), {{"scene", everywhere({1, 1, 1, 1})},
                                                           {"scene_depth", floor_and_wall(3)}});
  const Texture depth = result->read("ssao_depth");
  EXPECT_NEAR(depth.texel(20, 25).x, 3, 1e-3);
  // The corner is at row 64 * (1 - 1/3) / 2.
  const Texture picture = result->read("main");
  for (int x = 16; x < 80; ++x) {
    EXPECT_LT(picture.texel(x, 21).x, 0.9) << x;
    EXPECT_GE(picture.texel(x, 21).x, 0.5) << x;
    EXPECT_EQ(picture.texel(x, 48).x, 1) << "the wall, two blocks up";
    EXPECT_EQ(picture.texel(x, 6).x, 1) << "the floor, nearly two blocks from the wall";
  }

  const Texture across = result->read("ssao_x");
  EXPECT_LT(
      largest_error(result->read("ssao"),
                    [&](int x, int y, int /*channel*/) {
                      constexpr std::array weights{0.231613, 0.195779, 0.118235,
                                                   0.051008, 0.015715, 0.003456};
                      double sum = 0;
                      double total = 0;
                      for (int i = -5; i <= 5; ++i) {
                        const double gap =
                            std::abs(clamped_texel(depth, x, y + i, 0) / depth.texel(x, y).x - 1);
                        const double weight = weights[std::abs(i)] * std::max(0.0, 1 - 20 * gap);
                        sum += weight * clamped_texel(across, x, y + i, 0);
                        total += weight;
                      }
                      return sum / total;
                    }),
      0.51);
}

TEST(VoxelPost, FxaaBringsAStairNearerToItsTrueCoverage) {
  for (const bool is_steep : {false, true}) {
    // How far a pixel's centre lies under a line that rises one in twelve.
    const auto under = [&](int x, int y) {
      return is_steep ? 40.3 + (y + 0.5) / 12 - (x + 0.5) : 20.3 + (x + 0.5) / 12 - (y + 0.5);
    };
    const Painter stair = [&](int x, int y) {
      const float value = under(x, y) > 0 ? 1 : 0;
      return Vec4<float>{value, value, value, 1};
    };
    const Texture smoothed = post_process(only(&Settings::fxaa), {{"scene", stair}})->read("main");
    double error_before = 0;
    double error_after = 0;
    for (int y = 12; y < 52; ++y) {
      for (int x = 12; x < 84; ++x) {
        const double coverage = std::clamp(under(x, y) + 0.5, 0.0, 1.0);
        error_before += std::abs(stair(x, y).x - coverage);
        error_after += std::abs(smoothed.texel(x, y).x - coverage);
      }
    }
    EXPECT_LT(error_after, error_before / 3) << is_steep;
  }
}

TEST(VoxelPost, FxaaLeavesLowContrastAlone) {
  const Painter faint = [](int x, int y) { return speckles(3)(x, y) * 0.07F + 0.3F; };
  const auto result = post_process(only(&Settings::fxaa), {{"scene", faint}});
  const Texture scene = result->read("scene");
  EXPECT_EQ(largest_error(result->read("main"),
                          [&](int x, int y, int i) { return scene.texel(x, y)[i]; }),
            0);
  EXPECT_LT(
      largest_error(result->read("luma"),
                    [&](int x, int y, int /*channel*/) { return luma_of(scene.texel(x, y)); }),
      0.501);
}

TEST(VoxelPost, GradesByGammaBrightnessSepiaContrastAndVignette) {
  Settings settings = no_effects;
  settings.gamma = 1.6F;
  settings.brightness = 0.9F;
  settings.sepia = 0.4F;
  settings.contrast = 1.2F;
  settings.vignette = 0.5F;
  const Painter scene = speckles(9);
  const Texture graded = post_process(settings, {{"scene", scene}})->read("main");
  EXPECT_LT(
      largest_error(graded,
                    [&](int x, int y, int i) {
                      const Vec4<float> color = scene(x, y);
                      const auto [least, most] = std::minmax({color.x, color.y, color.z});
                      const double gain = 0.9 * std::pow((least + most) / 2, 1 / 1.6 - 1);
                      const double brown = std::array{1.2, 1.0, 0.72}[i] * luma_of(color);
                      const double toned = gain * (0.6 * color[i] + 0.4 * brown);
                      const double radius =
                          std::hypot((x + 0.5) / post_width - 0.5, (y + 0.5) / post_height - 0.5);
                      return (0.5 + 1.2 * (toned - 0.5)) * (1 - 0.5 * 4 * std::pow(radius, 4));
                    }),
      0.6);
}

}  // namespace
}  // namespace ingot::voxel
