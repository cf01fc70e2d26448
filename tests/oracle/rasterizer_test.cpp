// The oracle's rasterizer, against pictures and numbers worked out on paper.
#include "reference/oracle/rasterizer.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <limits>
#include <numeric>

#include "reference/oracle/interpreter.hpp"
#include "tests/oracle/shading.hpp"

namespace ingot {
namespace {

using Reds = std::vector<float>;

struct Corner {
  Color position;
  float value = 1;
};

/// Draws triangles whose colour is (smooth value, noperspective value, flat value, z).
DrawCounters draw_corners(const Framebuffer& framebuffer, const std::vector<Corner>& corners,
                          const DrawState& state = {}) {
  static const auto program = interpret_glsl(program_of(R"(#version 150
    in float a; noperspective in float b; flat in float c; out vec4 color;
    void main() { color = vec4(a, b, c, gl_FragCoord.z); })",
                                                        R"(#version 150
    in vec4 position; in float value; out float a; noperspective out float b; flat out float c;
    void main() { gl_Position = position; a = b = c = value; })"));
  Mesh mesh{
      .attributes = {{.name = "position"}, {.name = "value", .components = 1, .offset_bytes = 16}},
      .stride_bytes = sizeof(Corner),
      .vertex_count = static_cast<int>(corners.size()),
      .vertex_data = std::vector<std::byte>(corners.size() * sizeof(Corner)),
      .indices = std::vector<std::uint32_t>(corners.size())};
  std::memcpy(mesh.vertex_data.data(), corners.data(), mesh.vertex_data.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return reference_draw(framebuffer, std::array{DrawCall{program.get(), &mesh, {}, state}});
}

Colors picture(int width, int height, const std::vector<Corner>& corners,
               const DrawState& state = {}) {
  Texture target = blank_target(width, height);
  draw_corners({.colors = {&target}}, corners, state);
  return colors_of(target);
}

std::vector<Corner> screen(float z, float value = 1) {
  return {{{-1, -1, z, 1}, value}, {{3, -1, z, 1}, value}, {{-1, 3, z, 1}, value}};
}

TEST(OracleRasterizer, CentresOnLeftAndLowestEdgesAreCovered) {
  // A square through the centres of pixels (0, 0) and (2, 2), in both windings.
  const auto at = [](float x, float y, float value) { return Corner{{x, y, 0, 1}, value}; };
  const std::vector square{at(-0.75F, -0.75F, 1), at(0.25F, -0.75F, 1), at(0.25F, 0.25F, 1),
                           at(-0.75F, -0.75F, 2), at(-0.75F, 0.25F, 2), at(0.25F, 0.25F, 2)};
  EXPECT_EQ(reds(picture(4, 4, square)),
            (Reds{1, 1, -1, -1, 2, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}));
  EXPECT_THAT(reds(picture(4, 4, square, {.cull = Cull::Back})),
              testing::Not(testing::Contains(2)));
  EXPECT_THAT(reds(picture(4, 4, square, {.cull = Cull::Front})),
              testing::Not(testing::Contains(1)));
}

TEST(OracleRasterizer, InterpolatesInPerspective) {
  // The centre has screen weights (1/2, 1/4, 1/4), and so perspective weights (8, 1, 4) / 13.
  const Colors seen =
      picture(1, 1, {{{-1, -1, 0, 1}, 0}, {{12, -4, 4, 4}, 13}, {{-1, 3, 0, 1}, 26}});
  EXPECT_THAT(seen[0], testing::Pointwise(testing::FloatEq(), Color{9, 9.75F, 26, 0.625F}));
}

TEST(OracleRasterizer, ClippingKeepsThePlanesOfTheValues) {
  // z = 2x leaves the middle half, and the far corners lie outside the guard band.
  const Colors seen =
      picture(4, 1, {{{-1, -1, -2, 1}, -1}, {{15, -1, 30, 1}, 15}, {{-1, 15, -2, 1}, -1}});
  EXPECT_EQ(seen[0][0] + seen[3][0], -2);
  EXPECT_THAT(seen[1],
              testing::Pointwise(testing::FloatNear(1e-5F), Color{-0.25F, -0.25F, -1, 0.25F}));
  EXPECT_THAT(seen[2],
              testing::Pointwise(testing::FloatNear(1e-5F), Color{0.25F, 0.25F, -1, 0.75F}));
}

TEST(OracleRasterizer, DropsTrianglesWithoutAPlace) {
  std::vector<Corner> corners = screen(0);
  corners[1].position[0] = std::numeric_limits<float>::infinity();
  EXPECT_EQ(reds(picture(1, 1, corners)), Reds{-1});
  corners[1].position = {0, 0, 0, 0};
  EXPECT_EQ(reds(picture(1, 1, corners)), Reds{-1});
}

TEST(OracleRasterizer, StaysInsideViewportAndScissor) {
  EXPECT_EQ(
      reds(picture(5, 1, screen(0), {.viewport = Rect{1, 0, 3, 1}, .scissor = Rect{2, 0, 9, 1}})),
      (Reds{-1, -1, 1, 1, -1}));
}

TEST(OracleRasterizer, TestsQuantisedAndOffsetDepth) {
  Texture color = blank_target(1, 1);
  Texture depth(Format::Depth16, 1, 1);
  depth.clear({1});
  const auto fragments = [&](float z, float units) {
    return draw_corners(
               {{&color}, &depth}, screen(z),
               {.depth_compare = Compare::Less, .depth_write = true, .polygon_offset = {0, units}})
        .fragments;
  };
  EXPECT_EQ(fragments(-0.5F, 0), 1);
  EXPECT_EQ(depth.texel(0, 0).x, 16384.0F / 65535.0F);
  EXPECT_EQ(fragments(-0.500001F, 0), 0);
  EXPECT_EQ(fragments(-0.5F, -2), 1);
  EXPECT_EQ(depth.texel(0, 0).x, 16382.0F / 65535.0F);
}

TEST(OracleRasterizer, BlendsClampedSourcesIntoUnorm8) {
  Texture target = Texture::from_words(Format::Rgba8, 1, 1, std::array{0xff204080U});
  DrawState state;
  state.colors[0] = {
      .blend = Blend{{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                     {BlendFactor::One, BlendFactor::One, BlendEquation::ReverseSubtract}},
      .write_mask = {true, false, true, true}};
  // The source is (1, 1, 1, 1/4): red 63.75 + 96, blue 63.75 + 24, alpha 255 - 63.75.
  draw_corners({.colors = {&target}}, screen(-0.5F, 3), state);
  EXPECT_EQ(target.to_words(), std::vector{0xbf5840a0U});
}

}  // namespace
}  // namespace ingot
