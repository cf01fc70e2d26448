// Both rasterizers against values worked out from the OpenGL specification.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "tests/raster/test_stages.hpp"

namespace ingot::test {
namespace {

constexpr Vec4<float> ones{1, 1, 1, 1};
constexpr BlendFunction sum{BlendFactor::One, BlendFactor::One};

DrawState blending(const BlendFunction& function) {
  DrawState state;
  state.colors[0].blend = Blend{function, function};
  return state;
}

/// Covers the viewport at one depth.
Mesh cover(float ndc_z, const Vec4<float>& value) {
  return make_mesh(
      {{{-1, -1, ndc_z, 1}, value}, {{3, -1, ndc_z, 1}, value}, {{-1, 3, ndc_z, 1}, value}});
}

class EveryRasterizer : public testing::TestWithParam<Rasterizer> {
 protected:
  static constexpr int side = 64;

  /// At a position in pixels.
  static TestVertex at(float x, float y, const Vec4<float>& value = ones, float w = 1) {
    return {{(x / (side * 0.5F) - 1) * w, (y / (side * 0.5F) - 1) * w, 0, w}, value};
  }

  DrawCounters draw(const std::vector<TestDraw>& draws) {
    return draw_with(GetParam(), {.colors = {&color, &second}, .depth = &depth}, draws);
  }

  /// `expected(x, y)` gives one channel of the first target.
  void expect_channel(int channel, const auto& expected, double tolerance = 0) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        ASSERT_NEAR(color.texel(x, y)[channel], expected(x, y), tolerance)
            << "at " << x << ", " << y;
      }
    }
  }

  Texture color{Format::Rgba32f, side, side};
  Texture second{Format::Rgba8, side, side};
  Texture depth{Format::Depth32f, side, side};
};

INSTANTIATE_TEST_SUITE_P(, EveryRasterizer, testing::Values(Rasterizer::Fast, Rasterizer::Oracle),
                         [](const auto& test) {
                           return test.param == Rasterizer::Fast ? "Fast" : "Oracle";
                         });

TEST_P(EveryRasterizer, RangesAreDrawnInOrderAndTheRestIsNeverRead) {
  std::vector<TestVertex> strips;
  for (const float left : {0.0F, 16.0F, 32.0F, 48.0F}) {
    for (const TestVertex& corner : {at(left, 0), at(200, 0), at(left, 200)})
      strips.push_back(corner);
  }
  // Each triangle covers everything to the right of its left edge.
  const Mesh mesh = make_mesh(strips, {0, 1, 2, 9, 10, 11, 999, 999, 999, 3, 4, 5, 6, 7, 8});
  EXPECT_EQ(draw({{mesh, Shown::Derived, {}, {{9, 6}, {0, 0}, {3, 3}}}}).triangles, 3);
  // gl_PrimitiveID starts again in each range.
  expect_channel(3, [](int x, int /*y*/) { return x >= 32 && x < 48 ? 1 : 0; });

  for (const IndexRange& bad :
       {IndexRange{12, 6}, IndexRange{-3, 3}, IndexRange{0, 4}, IndexRange{6, 3}}) {
    EXPECT_THROW(draw({{mesh, Shown::Derived, {}, {bad}}}), InputError) << bad.first;
  }
}

TEST_P(EveryRasterizer, CentresOnLeftAndLowestEdgesAreCovered) {
  draw({{make_mesh({at(2.5F, 3.5F), at(9.5F, 3.5F), at(9.5F, 7.5F), at(2.5F, 7.5F)},
                   {0, 1, 2, 2, 3, 0}),
         Shown::Smooth, blending(sum)}});
  expect_channel(0, [](int x, int y) { return x >= 2 && x < 9 && y >= 3 && y < 7 ? 1 : 0; });
}

// The grid reaches past the guard band, so its outer triangles are clipped as well.
TEST_P(EveryRasterizer, SharedEdgesAreHitExactlyOnce) {
  constexpr std::uint32_t cells = 12;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const auto coordinate = [&](std::uint32_t line) {
      if (line == 0 || line == cells) return line == 0 ? -900.0F : 1000.0F;
      // Half pixels put many centres on edges and vertices.
      const float jitter = seed % 2 == 0 ? static_cast<float>(random() % 4) / 2
                                         : static_cast<float>(random() % 1500) / 1000;
      return static_cast<float>(line * 6) - 4 + jitter;
    };
    std::vector<TestVertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
      const float x = coordinate(i % (cells + 1));
      const float y = coordinate(i / (cells + 1));
      vertices.push_back(at(x, y, ones, static_cast<float>(1 + random() % 7)));
      if (i % (cells + 1) == cells || i / (cells + 1) == cells) continue;
      const std::uint32_t above = i + cells + 1;
      indices.insert(indices.end(), {i, i + 1, above + 1, i, above, above + 1});
    }
    color.clear({});
    draw({{make_mesh(vertices, indices), Shown::Smooth, blending(sum)}});
    expect_channel(0, [](int /*x*/, int /*y*/) { return 1; });
  }
}

TEST_P(EveryRasterizer, AFanHitsItsCentreExactlyOnce) {
  std::vector<TestVertex> vertices;
  const auto rim = [](int i) {
    const double angle = (i % 37) * 2 * std::numbers::pi / 37;
    return at(static_cast<float>(30.5 + 90 * std::cos(angle)),
              static_cast<float>(20.5 + 90 * std::sin(angle)));
  };
  for (int i = 0; i < 37; ++i)
    vertices.insert(vertices.end(), {at(30.5F, 20.5F), rim(i), rim(i + 1)});
  EXPECT_EQ(draw({{make_mesh(vertices), Shown::Smooth, blending(sum)}}).fragments, side * side);
  expect_channel(0, [](int /*x*/, int /*y*/) { return 1; });
}

// Shaders pass flags through smooth varyings and compare them with ==.
TEST_P(EveryRasterizer, ConstantVaryingsArriveUnchanged) {
  const Vec4<float> value{1.0F, 212.0F / 255.0F, -0.0F, 1e-40F};
  Texture expected = color;
  expected.clear(value);
  for (const Shown shown : {Shown::Smooth, Shown::NoPerspective, Shown::Flat}) {
    for (const float reach : {140.0F, 9000.0F}) {
      color.clear({});
      draw({{make_mesh({at(-3, -1, value, 1), at(reach, -2, value, 3), at(-1, reach, value, 40)}),
             shown}});
      EXPECT_TRUE(same_bits(expected, color));
    }
  }
}

TEST_P(EveryRasterizer, VaryingsFollowTheSpecificationsFormulas) {
  const std::array<double, 3> w{1, 3, 10};
  const std::array<double, 3> value{0.25, 2, -1};
  const auto weights = [](int x, int y) {
    return std::array{1 - (x + y + 1) / 128.0, (x + 0.5) / 128, (y + 0.5) / 128};
  };
  const auto weighted = [&](int x, int y, const auto& term) {
    const std::array b = weights(x, y);
    return b[0] * term(0) + b[1] * term(1) + b[2] * term(2);
  };
  const auto inverse_w = [&](int x, int y) {
    return weighted(x, y, [&](int i) { return 1 / w[i]; });
  };
  const Mesh mesh = make_mesh({at(0, 0, {0.25F}, 1), at(128, 0, {2}, 3), at(0, 128, {-1}, 10)});

  draw({{mesh, Shown::Smooth}});
  expect_channel(
      0,
      [&](int x, int y) {
        return weighted(x, y, [&](int i) { return value[i] / w[i]; }) / inverse_w(x, y);
      },
      1e-6);
  draw({{mesh, Shown::NoPerspective}});
  expect_channel(
      0, [&](int x, int y) { return weighted(x, y, [&](int i) { return value[i]; }); }, 1e-6);
  draw({{mesh, Shown::Flat}});
  expect_channel(0, [&](int /*x*/, int /*y*/) { return value[2]; });
  draw({{mesh, Shown::FragCoord}});
  expect_channel(0, [](int x, int /*y*/) { return x + 0.5; });
  expect_channel(1, [](int /*x*/, int y) { return y + 0.5; });
  expect_channel(2, [](int /*x*/, int /*y*/) { return 0.5; });
  expect_channel(3, inverse_w, 1e-6);
}

TEST_P(EveryRasterizer, AFloorThroughTheEyeIsClippedAtTheNearPlane) {
  // The plane y = -1 with w = distance and the near plane at distance 2. The value is the distance.
  const auto floor_at = [](float x, float distance) {
    return TestVertex{{x, -1, distance - 4, distance}, {distance}};
  };
  draw({{make_mesh({floor_at(-400, -5), floor_at(400, -5), floor_at(0, 400)})}});
  for (int y = 0; y < 30; ++y) {
    const double distance = -1 / ((y + 0.5) / 32 - 1);
    EXPECT_NEAR(color.texel(40, y).x, distance >= 2 ? distance : 0, distance * 2e-3) << "row " << y;
  }
  EXPECT_EQ(color.texel(32, 33).x, 0);
}

TEST_P(EveryRasterizer, HelpersGiveDerivativesToALonePixel) {
  draw({{make_mesh(
             {at(0, 0), at(1, 1), at(2, 2), at(5, 5, {0}), at(6.5F, 5, {3}), at(5, 6.5F, {-6})}),
         Shown::Derived}});
  const Vec4<float> seen = color.texel(5, 5);
  EXPECT_FLOAT_EQ(seen.x, 2);
  EXPECT_FLOAT_EQ(seen.y, -4);
  EXPECT_EQ(seen.z, 1) << "gl_FrontFacing";
  EXPECT_EQ(seen.w, 1) << "gl_PrimitiveID";
  EXPECT_EQ(color.texel(4, 5).w, 0) << "a helper was stored";
}

TEST_P(EveryRasterizer, CullingTakesAnticlockwiseAsTheFront) {
  const Mesh front = make_mesh({at(0, 0), at(8, 0), at(0, 8)});
  const Mesh back = make_mesh({at(0, 0), at(0, 8), at(8, 0)});
  EXPECT_EQ(draw({{front, Shown::Smooth, {.cull = Cull::Back}}}).fragments, 28);
  EXPECT_EQ(draw({{back, Shown::Smooth, {.cull = Cull::Back}}}).fragments, 0);
  EXPECT_EQ(draw({{front, Shown::Smooth, {.cull = Cull::Front}}}).fragments, 0);
  EXPECT_EQ(draw({{back, Shown::Smooth, {.cull = Cull::Front}}}).fragments, 28);
}

TEST_P(EveryRasterizer, ViewportAndScissorBoundTheDraw) {
  draw({{cover(0, ones),
         Shown::Smooth,
         {.viewport = Rect{10, -5, 21, 30}, .scissor = Rect{15, 3, 100, 100}}}});
  expect_channel(0, [](int x, int y) { return x >= 15 && x < 31 && y >= 3 && y < 25 ? 1 : 0; });
}

TEST_P(EveryRasterizer, EachDepthFunctionPassesWhatItNames) {
  // Bits 0, 1 and 2 of OpenGL's numbering are "less", "equal" and "greater".
  for (int function = 0; function < 8; ++function) {
    for (int relation = 0; relation < 3; ++relation) {
      depth.clear({0.5F});
      const float ndc_z = static_cast<float>(relation - 1) / 2;
      const DrawState state{.depth_compare = static_cast<Compare>(function), .depth_write = true};
      const bool passes = (function >> relation & 1) != 0;
      EXPECT_EQ(draw({{cover(ndc_z, ones), Shown::Smooth, state}}).fragments,
                passes ? side * side : 0);
      EXPECT_EQ(depth.texel(9, 9).x, passes ? ndc_z / 2 + 0.5F : 0.5F);
    }
  }
}

TEST_P(EveryRasterizer, DiscardedFragmentsWriteNothing) {
  depth.clear({1});
  draw({{make_mesh({at(0, 0, {0, 1}), at(128, 0, {2, 1}), at(0, 128, {0, 1})}),
         Shown::CutOut,
         {.depth_write = true}}});
  expect_channel(1, [](int x, int /*y*/) { return x >= 32 ? 1 : 0; });
  EXPECT_EQ(depth.texel(31, 0).x, 1);
  EXPECT_EQ(depth.texel(32, 0).x, 0.5F);
}

TEST_P(EveryRasterizer, ShadersDepthIsTestedAndASecondTargetWritten) {
  depth = Texture(Format::Depth16, side, side);
  depth.clear({0.4F});
  draw({{cover(0.9F, {1, 0.3F, 0.5F, 2}),
         Shown::DepthAndSecondColor,
         {.depth_compare = Compare::Less, .depth_write = true}}});
  EXPECT_NEAR(depth.texel(3, 3).x * 65535.0, 19660.5, 0.501);
  EXPECT_EQ(second.to_words()[0], 0xff804cffU);
}

TEST_P(EveryRasterizer, PolygonOffsetAddsSlopeAndUnits) {
  // Depth rises from 0.25 by 1/256 a pixel, to 0.75, whose last bit is 2^-24.
  const Mesh ramp = make_mesh({{{-1, -1, -0.5F, 1}}, {{3, -1, 0.5F, 1}}, {{-1, 3, -0.5F, 1}}});
  draw({{ramp, Shown::FragCoord, {.polygon_offset = {.factor = 2, .units = -1024}}}});
  expect_channel(2, [](int x, int /*y*/) { return 0.25 + (x + 0.5) / 256 + 2.0 / 256 - 0x1p-14; });
}

TEST_P(EveryRasterizer, BlendingWeighsSourceAndDestination) {
  using enum BlendFactor;
  const std::vector<std::pair<BlendFactor, double>> red_factors{{Zero, 0},
                                                                {One, 1},
                                                                {SourceColor, 0.5},
                                                                {OneMinusSourceColor, 0.5},
                                                                {DestinationColor, 0.125},
                                                                {OneMinusDestinationColor, 0.875},
                                                                {SourceAlpha, 0.75},
                                                                {OneMinusSourceAlpha, 0.25},
                                                                {DestinationAlpha, 0.375},
                                                                {OneMinusDestinationAlpha, 0.625},
                                                                {ConstantColor, 2},
                                                                {OneMinusConstantColor, -1},
                                                                {ConstantAlpha, 3},
                                                                {OneMinusConstantAlpha, -2},
                                                                {SourceAlphaSaturate, 0.625}};
  const auto blended_red = [&](const BlendFunction& function) {
    color.clear({0.125F, 0, 0, 0.375F});
    DrawState state = blending(function);
    state.blend_constant = {2, 0, 0, 3};
    draw({{cover(0, {0.5F, 0, 0, 0.75F}), Shown::Smooth, state}});
    return color.texel(1, 1).x;
  };
  for (const auto& [factor, weight] : red_factors) {
    EXPECT_EQ(blended_red({factor, One}), 0.5 * weight + 0.125);
    EXPECT_EQ(blended_red({One, factor, BlendEquation::Subtract}), 0.5 - 0.125 * weight);
    EXPECT_EQ(blended_red({factor, One, BlendEquation::ReverseSubtract}), 0.125 - 0.5 * weight);
  }
  EXPECT_EQ(blended_red({Zero, Zero, BlendEquation::Min}), 0.125);
  EXPECT_EQ(blended_red({Zero, Zero, BlendEquation::Max}), 0.5);
}

TEST_P(EveryRasterizer, UnormBlendingClampsItsSourceAndHonoursTheMask) {
  color = Texture(Format::Rgba8, side, side);
  color.clear({0.2F, 0.2F, 0.2F, 0.2F});
  DrawState state = blending(sum);
  state.colors[0].write_mask = {true, true, false, true};
  draw({{cover(0, {-1, 0.4F, 0.4F, 9}), Shown::Smooth, state}});
  EXPECT_EQ(color.to_words()[0], 0xff339933U);
}

TEST_P(EveryRasterizer, ADrawLeavesCopiesOfItsTargetAlone) {
  color.set_texel(1, 1, {7});
  const Texture copy = color;
  draw({{make_mesh({at(8, 8), at(16, 8), at(8, 16)})}});
  EXPECT_EQ(copy.texel(9, 9).x, 0);
  EXPECT_EQ(color.texel(9, 9).x, 1);
  EXPECT_EQ(color.texel(1, 1).x, 7);
}

TEST_P(EveryRasterizer, TrianglesWithoutAPlaceOrAnAreaDrawNothing) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const Vec4<float>& odd : {Vec4<float>{std::nanf(""), 0, 0, 1},
                                 {0, infinity, 0, 1},
                                 {0, 0, -infinity, 1},
                                 {0, 0, 0, std::nanf("")},
                                 {0, 0, 0, 0},
                                 at(30, 2).position}) {
    EXPECT_EQ(draw({{make_mesh({at(2, 2), at(60, 2), {odd, ones}})}}).fragments, 0);
  }
}

TEST_P(EveryRasterizer, EnormousTrianglesAndCornersAtInfinityAreClipped) {
  const Mesh enormous = make_mesh({at(-1e6F, -1e6F), at(3e6F, -1e6F), at(-1e6F, 3e6F)});
  EXPECT_EQ(draw({{enormous}}).fragments, side * side);
  // A corner with w = 0 lies infinitely far along its direction, so this is a strip up the screen.
  const Mesh strip = make_mesh({at(8, 16), at(24, 16), {{0, 1, 0, 0}, ones}});
  EXPECT_EQ(draw({{strip}}).fragments, 16 * (side - 16));
}

TEST_P(EveryRasterizer, BadMeshesAndViewportsAreRefused) {
  const auto refuses = [&](const TestDraw& bad, const char* message) {
    EXPECT_THAT([&] { draw({bad}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  refuses({make_mesh({at(0, 0), at(8, 0)}, {0, 1, 2})}, "index 2 but only 2 vertices");
  refuses({make_mesh({at(0, 0), at(8, 0)})}, "three to a triangle");
  refuses({cover(0, ones), Shown::Smooth, {.viewport = Rect{0, 0, -1, 1}}}, "viewport");
  TestDraw short_of_data{cover(0, ones)};
  short_of_data.mesh.vertex_data.pop_back();
  refuses(short_of_data, "bytes");
}

TEST(Attributes, AreConvertedAsOpenGlDoes) {
  const std::array<std::uint8_t, 8> bytes{51, 255, 0x80, 0x81, 0xfe, 0xff, 0x10, 0x00};
  Mesh mesh{.attributes = {{"unorm", AttributeType::Unorm8, 2, 0},
                           {"snorm", AttributeType::Snorm8, 2, 2},
                           {"short", AttributeType::Int16, 2, 4}},
            .stride_bytes = 8,
            .vertex_count = 1};
  for (const std::uint8_t byte : bytes) mesh.vertex_data.push_back(std::byte{byte});
  const auto floats = [&](const char* name) {
    return std::bit_cast<std::array<float, 4>>(
        read_attribute(mesh, find_attribute(mesh, name), 0, false));
  };
  EXPECT_THAT(floats("unorm"), testing::ElementsAre(0.2F, 1, 0, 1));
  EXPECT_THAT(floats("snorm"), testing::ElementsAre(-1, -1, 0, 1));
  EXPECT_THAT(floats("short"), testing::ElementsAre(-2, 16, 0, 1));
  EXPECT_THAT(floats("absent"), testing::ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(read_attribute(mesh, find_attribute(mesh, "short"), 0, true),
              testing::ElementsAre(~1U, 16, 0, 1));
}

}  // namespace
}  // namespace ingot::test
