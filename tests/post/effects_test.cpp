// The base pack's effects. Each pass is judged on the bytes that the pass before it really drew.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "passes/post/native_programs.hpp"
#include "raster/support/limits.hpp"
#include "reference/backends.hpp"
#include "tests/post/effect_runner.hpp"

namespace ingot {
namespace {

Texture noise(unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto channel = [&] { return static_cast<double>(random() % 256) / 255; };
  return paint(Format::Rgba8,
               [&](int, int) { return Color{channel(), channel(), channel(), channel()}; });
}

Color opaque(Color color) {
  color[3] = 1;
  return color;
}

double brightness(const Color& color) { return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]; }

Color saturated(const Color& color, double gain) {
  return opaque(brightness(color) + (color - brightness(color)) * gain);
}

Picture tinted(const Texture& image, const Color& tint = {1, 1, 1, 1}) {
  return [=](int x, int y) -> Color { return color_at(image, x, y) * tint; };
}

enum class Axis : bool { X, Y };

Picture box_average(const Texture& image, Axis axis, int radius) {
  return [=](int x, int y) -> Color {
    Color sum(0.0, 4);
    for (int i = -radius; i <= radius; ++i) {
      sum += axis == Axis::X ? color_at(image, x + i, y) : color_at(image, x, y + i);
    }
    return sum / (2.0 * radius + 1);
  };
}

constexpr const char* from_main = R"("inputs": [{"sampler_name": "In", "target": "main"}])";
constexpr const char* tint_uniforms =
    R"("uniforms": {"BlitConfig": [{"type": "vec4", "value": [0.3, 1.0, 1.7, 0.9]}]})";

std::string blur_members(const char* radius) {
  return fmt::format(R"("inputs": [{{"sampler_name": "In", "target": "main", "bilinear": true}}],
                        "uniforms": {{"BlurConfig": [{{"type": "vec2", "value": [1, 0]}},
                                                     {{"type": "float", "value": {}}}]}})",
                     radius);
}

using Effect = EffectTest;

TEST_P(Effect, BlitTintsAfterEveryPlainVertexShader) {
  const Texture main = noise();
  for (const char* vertex : {"post/blit", "post/screenquad", "post/sobel", "post/blur"}) {
    write_effect(vertex_id(vertex), "post/blit", fmt::format("{}, {}", from_main, tint_uniforms));
    EXPECT_TRUE(shows(run("custom", {{"main", main}}).at(0), tinted(main, {0.3, 1, 1.7, 0.9})));
    if (!draws_quads()) break;
  }
}

TEST_P(Effect, InvertMovesFourFifthsOfTheWay) {
  const Texture main = noise();
  const std::vector<Texture> passes = run("invert", {{"main", main}});
  EXPECT_TRUE(
      shows(passes.at(0), [&](int x, int y) { return opaque(0.8 - 0.6 * color_at(main, x, y)); }));
  EXPECT_TRUE(shows(passes.at(1), tinted(passes[0])));
}

TEST_P(Effect, MenuBlurIsThreeBoxesOfRadiusFive) {
  Texture before = noise();
  const std::vector<Texture> passes = run("blur", {{"main", before}});
  ASSERT_EQ(passes.size(), 6);
  for (std::size_t i = 0; i < passes.size(); ++i) {
    EXPECT_TRUE(shows(passes[i], box_average(before, i % 2 == 0 ? Axis::X : Axis::Y, 5))) << i;
    before = passes[i];
  }
}

TEST_P(Effect, BlurRoundsItsRadius) {
  const Texture main = noise();
  for (const auto& [text, radius] : {std::pair{"0.6", 1}, {"2.5", 2}, {"-3", 5}, {"90", 90}}) {
    write_effect(vertex_id("post/blur"), "post/box_blur", blur_members(text));
    EXPECT_TRUE(shows(run("custom", {{"main", main}}).at(0), box_average(main, Axis::X, radius)))
        << text;
  }
}

TEST_P(Effect, AnEndlessBlurIsRefusedInEitherForm) {
  write_effect(vertex_id("post/blur"), "post/box_blur", blur_members("1e9"));
  const Frame frame = build("custom", {});
  const ScopedLimit limit(Limit::Loop, 99);
  for (const ShaderForm form : {ShaderForm::Native, ShaderForm::Glsl}) {
    EXPECT_THAT([&] { make_backend({.shaders = form})->run(frame); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("iterations")));
  }
}

TEST_P(Effect, ColorConvolveWeighsEachChannelByItsOwnRow) {
  const Texture main = noise();
  write_effect(vertex_id("post/sobel"), "post/color_convolve",
               std::string(from_main) + R"(, "uniforms": {"ColorConfig": [
                   {"type": "vec3", "value": [0.1, 0.7, 0.2]},
                   {"type": "vec3", "value": [0.0, 0.4, 0.5]},
                   {"type": "vec3", "value": [0.9, -0.3, 0.3]}]})");
  EXPECT_TRUE(shows(run("custom", {{"main", main}}).at(0), [&](int x, int y) {
    const Color c = color_at(main, x, y);
    return saturated({0.1 * c[0] + 0.7 * c[1] + 0.2 * c[2], 0.4 * c[1] + 0.5 * c[2],
                      0.9 * c[0] - 0.3 * c[1] + 0.3 * c[2], 1},
                     1.8);
  }));
}

Picture mosaic(const Texture& image, double steps, int cell) {
  return [=](int x, int y) {
    const Color scaled = color_at(image, x / cell * cell, y / cell * cell) * steps;
    return saturated(scaled.apply([](double value) { return std::floor(value); }) / steps, 1.5);
  };
}

TEST_P(Effect, BitsTakesTheLowerLeftTexelOfEachCell) {
  const Texture main = noise();
  write_effect(vertex_id("post/sobel"), "post/bits",
               std::string(from_main) + R"(, "uniforms": {"BitsConfig": [
                   {"type": "float", "value": 4}, {"type": "float", "value": 3}]})");
  EXPECT_TRUE(shows(run("custom", {{"main", main}}).at(0), mosaic(main, 4, 3)));
}

TEST_P(Effect, CreeperIsAGreenMosaic) {
  const Texture main = noise();
  const std::vector<Texture> passes = run("creeper", {{"main", main}});
  EXPECT_TRUE(shows(passes.at(0), [&](int x, int y) {
    return saturated({0, brightness(color_at(main, x, y)), 0, 1}, 1.8);
  }));
  EXPECT_TRUE(shows(passes.at(1), mosaic(passes[0], 16, 4)));
}

Picture alpha_edges(const Texture& image) {
  return [=](int x, int y) {
    Color sum(0.0, 4);
    double change = 0;
    for (const auto& [dx, dy] : {std::pair{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      const Color color = color_at(image, x + dx, y + dy);
      sum += color * color[3] / 5.0;
      change += std::abs(color[3] - color_at(image, x, y)[3]);
    }
    return Color{sum[0], sum[1], sum[2], change};
  };
}

Picture thickened(const Texture& image, Axis axis) {
  return [=](int x, int y) -> Color {
    return box_average(image, axis, 2)(x, y) * Color{1, 1, 1, 2.5};
  };
}

TEST_P(Effect, OutlineFindsEdgesAndThickensThem) {
  const Texture speckles = noise();
  const Texture disc = paint(Format::Rgba8, [&](int x, int y) -> Color {
    const bool inside = std::hypot(x - 20, y - 20) < 12;
    return inside ? Color{1, 0.5, 0.2, 1} : color_at(speckles, x, y) * (x > 50 ? 0.6 : 0.0);
  });
  const std::vector<Texture> passes = run("entity_outline", {{"entity_outline", disc}});
  EXPECT_TRUE(shows(passes.at(0), alpha_edges(disc)));
  EXPECT_TRUE(shows(passes.at(1), thickened(passes[0], Axis::X)));
  EXPECT_TRUE(shows(passes.at(2), thickened(passes[1], Axis::Y)));
  EXPECT_TRUE(shows(passes.at(3), tinted(passes[2])));
}

using Point = std::array<double, 2>;

/// Its rectangles are centred, so each is given by its margins.
struct Eye {
  Point scale;
  Point offset;
  double degrees;
  Point scissor_margin;
  Point vignette_margin;
};

Picture through_eye(const Eye& eye, const Texture& view, const Texture& backdrop) {
  return [=](int x, int y) -> Color {
    const double u = (x + 0.5) / screen_width;
    const double v = (y + 0.5) / screen_height;
    const double angle = std::atan2(v, u) + eye.degrees * std::numbers::pi / 180;
    const Point at{std::hypot(u, v) * std::cos(angle) * eye.scale[0] + eye.offset[0],
                   std::hypot(u, v) * std::sin(angle) * eye.scale[1] + eye.offset[1]};
    double sharp = 1;
    for (const std::size_t axis : {0, 1}) {
      const double depth = std::min(at[axis], 1 - at[axis]) - eye.scissor_margin[axis];
      sharp *= std::clamp(depth / (eye.vignette_margin[axis] - eye.scissor_margin[axis]), 0.0, 1.0);
    }
    const Point texel{at[0] * screen_width, at[1] * screen_height};
    const auto between_texels = [](double t) { return std::abs(t - std::round(t)) < 1e-3; };
    if (sharp > 0 && std::ranges::any_of(texel, between_texels)) return {};
    const Color seen = color_at(view, static_cast<int>(texel[0]), static_cast<int>(texel[1]));
    return opaque(seen * sharp + color_at(backdrop, x, y) * (1 - sharp));
  };
}

TEST_P(Effect, SpiderHasFiveEyesOverABlur) {
  const Texture speckles = noise();
  const Texture main = paint(Format::Rgba8, [&](int x, int y) -> Color {
    return Color{x / 110.0, y / 60.0, x > 30 ? 0.6 : 0, 1} + color_at(speckles, x, y) * 0.3;
  });
  const std::vector<Texture> passes = run("spider", {{"main", main}});
  ASSERT_EQ(passes.size(), 10);
  EXPECT_TRUE(shows(passes[0], box_average(main, Axis::X, 15)));
  EXPECT_TRUE(shows(passes[1], box_average(passes[0], Axis::Y, 15)));
  EXPECT_TRUE(shows(passes[2], box_average(main, Axis::X, 7)));
  EXPECT_TRUE(shows(passes[3], box_average(passes[2], Axis::Y, 7)));

  const Eye large{{1.25, 2}, {-0.125, -0.1}, 0, {0, 0}, {0.1, 0.1}};
  EXPECT_TRUE(shows(passes[4], through_eye(large, main, passes[1]), 0.01));
  const std::array small{Eye{{2.35, 4.2}, {-1.1, -1.5}, -45, {0.21, 0}, {0.31, 0.1}},
                         Eye{{2.35, 4.2}, {0.45, -4.45}, 45, {0.21, 0}, {0.31, 0.1}},
                         Eye{{2.35, 2.35}, {-0.385, -1.29}, 0, {0, 0}, {0.31, 0.1}},
                         Eye{{2.35, 2.35}, {-0.965, -1.29}, 0, {0, 0}, {0.31, 0.1}}};
  for (std::size_t i = 0; i < small.size(); ++i) {
    EXPECT_TRUE(shows(passes[5 + i], through_eye(small[i], passes[3], passes[4 + i]), 0.01)) << i;
  }
  EXPECT_TRUE(shows(passes[9], tinted(passes[8], {1, 0.8, 0.8, 1})));
}

constexpr std::array layers_in_tie_order{"main",      "translucent", "item_entity",
                                         "particles", "weather",     "clouds"};

/// By the game's rule, in which main is sorted with the rest as one more layer.
Picture composited(const Scene& scene) {
  return [=](int x, int y) {
    std::vector<std::pair<double, Color>> layers;
    for (const std::string name : layers_in_tie_order) {
      if (!scene.contains(name)) continue;
      const Color color = color_at(scene.at(name), x, y);
      const double depth = color_at(scene.at(name + ":depth"), x, y)[0];
      if (name == "main" || color[3] != 0) {
        layers.emplace_back(depth, name == "main" ? opaque(color) : color);
      }
    }
    std::ranges::stable_sort(layers, std::greater{}, &std::pair<double, Color>::first);
    Color result(0.0, 4);
    for (const auto& [depth, color] : layers) result = result * (1 - color[3]) + color;
    return opaque(result);
  };
}

/// Depths tie often. Layers are absent from some rows and pixels, where they still have colour.
Scene layered_scene() {
  Scene scene;
  std::mt19937 random(2);  // NOLINT(cert-msc*): tests repeat.
  int index = 0;
  for (const std::string name : layers_in_tie_order) {
    const Texture speckles = noise(random());
    scene.emplace(name, paint(Format::Rgba8, [&](int x, int y) -> Color {
                    const bool absent = (y / 2 + index) % 4 == 0 || y > 35 || random() % 4 == 0;
                    return color_at(speckles, x, y) * Color{0.4, 0.4, 0.4, absent ? 0.0 : 1.0};
                  }));
    scene.emplace(name + ":depth", paint(Format::Depth32f, [&](int, int) {
                    return Color(static_cast<double>(random() % 4 + (index == 0 ? 1 : 0)) / 4, 4);
                  }));
    ++index;
  }
  return scene;
}

TEST_P(Effect, TransparencySortsLayersAndKeepsTiesInOrder) {
  const Scene scene = layered_scene();
  const std::vector<Texture> passes = run("transparency", scene);
  EXPECT_TRUE(shows(passes.at(0), composited(scene)));
  EXPECT_TRUE(shows(passes.at(1), tinted(passes[0])));
}

TEST_P(Effect, TransparencySkipsOnlyTheClearedLayersThatAreEmpty) {
  Scene scene = layered_scene();
  scene.erase("translucent");
  scene.at("particles").clear({0.5F, 0.5F, 0.5F, 0});
  scene.at("weather").clear({0.1F, 0.2F, 0, 0.25F});
  EXPECT_TRUE(shows(run("transparency", scene).at(0), composited(scene)));

  std::erase_if(scene, [](const auto& entry) { return !entry.first.starts_with("main"); });
  EXPECT_TRUE(shows(run("transparency", scene).at(0), composited(scene)));
}

TEST_P(Effect, TheBaseHasOnlyThisVersionsVertexShaders) {
  const Assets assets = open_assets();
  std::vector<std::string> found;
  for (const PackEntry& entry : assets.packs().list("shaders/", ".vsh")) {
    const std::string name = entry.id.short_name();
    if (name.starts_with("post/") || name == "core/screenquad") found.push_back(name);
  }
  using Names = std::vector<std::string>;
  EXPECT_EQ(found, draws_quads() ? (Names{"post/blit", "post/blur", "post/invert", "post/rotscale",
                                          "post/screenquad", "post/sobel"})
                                 : (Names{"core/screenquad", "post/rotscale"}));
}

TEST_P(Effect, IncludesFollowTheGamesFormulas) {
  write("shaders/post/probe.fsh", R"(#version 150
      #moj_import <minecraft:dynamictransforms.glsl>
      #moj_import <minecraft:fog.glsl>
      #moj_import <minecraft:globals.glsl>
      #moj_import <minecraft:light.glsl>
      #moj_import <minecraft:matrix.glsl>
      #moj_import <minecraft:projection.glsl>
      out vec4 fragColor;
      vec4 probe(int column) {
        vec4 color = vec4(0.2, 0.4, 0.6, 0.8);
        vec3 place = vec3(0.3, -0.1, 0.4);
        switch (column) {
          case 0: return vec4(linear_fog_value(1., 2., 6.), linear_fog_value(3., 2., 6.),
                              linear_fog_value(7., 2., 6.), linear_fog_value(2., 2., 2.));
          case 1: return apply_fog(color, 1., 3., 0., 10., 2., 4., vec4(1., 0., 0., 0.5));
          case 2: return vec4(fog_spherical_distance(place), fog_cylindrical_distance(place),
                              fog_cylindrical_distance(place.yzy), float(__VERSION__) / 1000.);
          case 3: return minecraft_mix_light(vec3(0, 1, 0), vec3(1, 0, 0), place, color);
          case 4: return projection_from_position(color);
          default: return vec4(mat2_rotate_z(0.5) * vec2(0, 1), GlintAlpha, Light0_Direction.y);
        }
      }
      void main() { fragColor = probe(int(gl_FragCoord.x) % 6); })");
  write_effect(vertex_id("post/blit"), "post/probe", from_main);
  const std::array<Color, 6> expected{{
      {0, 0.25, 1, 0},
      {0.4, 0.3, 0.45, 0.8},
      {std::sqrt(0.26), 0.5, 0.4, draws_quads() ? 0.15 : 0.33},
      {0.116, 0.232, 0.348, 0.8},
      {0.5, 0.6, 0.6, 0.8},
      {std::sin(0.5), std::cos(0.5), 0.75, 1 / std::sqrt(1.53)},
  }};
  EXPECT_TRUE(shows(run_glsl("custom", {}).at(0), [&](int x, int) { return expected.at(x % 6); }));
}

INSTANTIATE_TEST_SUITE_P(Post, Effect, testing::Values("1.21.6", "1.21.10"));

using QuadEffect = EffectTest;

TEST_P(QuadEffect, InvertVertexShaderTurnsThePictureOver) {
  const Texture main = noise();
  write_effect("post/invert", "post/blit", fmt::format("{}, {}", from_main, tint_uniforms));
  EXPECT_TRUE(shows(run("custom", {{"main", main}}).at(0), [&](int x, int y) {
    return tinted(main, {0.3, 1, 1.7, 0.9})(x, screen_height - 1 - y);
  }));
}

INSTANTIATE_TEST_SUITE_P(Post, QuadEffect, testing::Values("1.21.8"));

TEST(NativePostPrograms, APairThatDoesNotLinkHasNone) {
  const auto exists = [](const char* vertex, const char* fragment) {
    return find_native_post_program(vertex, fragment, {}).has_value();
  };
  EXPECT_TRUE(exists("minecraft:post/blur", "minecraft:post/box_blur"));
  EXPECT_FALSE(exists("minecraft:post/blit", "minecraft:post/box_blur"));
  EXPECT_FALSE(exists("minecraft:post/blur", "minecraft:post/entity_sobel"));
  EXPECT_FALSE(exists("minecraft:post/blit", "minecraft:post/spiderclip"));
  EXPECT_FALSE(exists("minecraft:post/blit", "other:post/blit"));
}

}  // namespace
}  // namespace ingot
