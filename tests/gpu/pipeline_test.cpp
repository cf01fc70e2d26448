// Ingot's triangle pipeline against the drivers'. Its oracle shares its reading of the
// specification, so only an outside implementation can show that reading to be wrong.
#include <array>
#include <cmath>

#include "tests/gpu/agreement.hpp"

namespace ingot {
namespace {

constexpr int side = 64;
const Target floats{.width = side, .height = side, .format = Format::Rgba32f};

/// GLSL asks for about one part in 10^5, and thin triangles magnify it.
constexpr float interpolation_error = 5e-4F;

DrawState adding() {
  const BlendFunction sum{BlendFactor::One, BlendFactor::One};
  DrawState state;
  state.colors[0].blend = Blend{sum, sum};
  return state;
}

/// Gives the last pass further colour targets, named by number.
Frame with_targets(Frame frame, const std::vector<Format>& formats) {
  for (const Format format : formats) {
    const std::string name = std::to_string(frame.targets.size());
    std::get<DrawPass>(frame.passes.back().work)
        .colors.push_back(frame.add_target({name, side, side, format, {0.25, 0.5, 0.75, 1}}));
  }
  return frame;
}

class Pipeline : public CpuAndGpu {
 protected:
  /// Triangles that need no clipping or snapping: their corners lie on a grid of that many steps
  /// a pixel. w is from 1 to `max_w`.
  std::shared_ptr<const Mesh> on_grid(int count, int steps_per_pixel, float max_w = 1) {
    const auto steps = static_cast<float>(steps_per_pixel * side) / 2;
    const auto coordinate = [&] { return std::round(random.between(-1, 1) * steps) / steps; };
    std::vector<Vertex> vertices(static_cast<std::size_t>(count) * 3);
    for (Vertex& vertex : vertices) {
      const Vec4<float> device{coordinate(), coordinate(), random.between(-0.9F, 0.9F), 1};
      vertex = {device * random.between(1, max_w), random_vec4(0, 1)};
    }
    return triangles(vertices);
  }
};

TEST_P(Pipeline, FillRuleFacingAndCullingAreExact) {
  const auto tally = color_of("gl_FrontFacing, !gl_FrontFacing, gl_PrimitiveID, gl_FragCoord.y");
  // Corners on pixel centres put many centres on edges.
  for (const int steps_per_pixel : {2, 256}) {
    for (const Cull cull : {Cull::None, Cull::Back, Cull::Front}) {
      Draw draw{.shaders = tally, .mesh = on_grid(400, steps_per_pixel), .state = adding()};
      draw.state.cull = cull;
      EXPECT_TRUE(agree(frame_of(floats, {draw}))) << steps_per_pixel;
    }
  }
}

TEST_P(Pipeline, RangesOfAMeshAreExact) {
  const Draw draw{.shaders = color_of("gl_FrontFacing, gl_FragCoord.xy, 1"),
                  .mesh = on_grid(100, 2),
                  .state = adding(),
                  .ranges = {{210, 60}, {0, 0}, {3, 90}, {30, 3}}};
  EXPECT_TRUE(agree(frame_of(floats, {draw})));
}

TEST_P(Pipeline, ViewportAndScissorAreExact) {
  const auto count = color_of("1, gl_FragCoord.xy, 0");
  const std::array<std::optional<Rect>, 4> viewports{std::nullopt, Rect{5, 9, 32, 16},
                                                     Rect{-21, 30, 64, 64}, Rect{-9, -7, 128, 128}};
  const std::array<std::optional<Rect>, 3> scissors{std::nullopt, Rect{7, 11, 21, 40},
                                                    Rect{-5, 15, 100, 30}};
  for (const auto& viewport : viewports) {
    for (const auto& scissor : scissors) {
      DrawState state = adding();
      state.viewport = viewport;
      state.scissor = scissor;
      EXPECT_TRUE(agree(frame_of(
          floats, {{count, on_grid(30, 2), {}, {}, state}, {count, screen(), {}, {}, state}})));
    }
  }
}

std::shared_ptr<const Shaders> every_kind_of_varying() {
  return glsl(
      "in vec4 a; flat in vec4 b; noperspective in vec4 c; layout(location = 0) out vec4 o[4];"
      "void main() { o[0] = a; o[1] = b; o[2] = c; o[3] = gl_FragCoord; }",
      "in vec4 Position, Value; out vec4 a; flat out vec4 b; noperspective out vec4 c;"
      "void main() { gl_Position = Position; a = b = c = Value; }");
}

TEST_P(Pipeline, VaryingsOfEachKindReachSeveralTargets) {
  const Frame frame = frame_of(floats, {{every_kind_of_varying(), on_grid(20, 16, 8)}});
  EXPECT_TRUE(agree(with_targets(frame, {3, Format::Rgba32f}), {interpolation_error}));
}

TEST_P(Pipeline, ClippingCutsAtEveryPlaneAndBehindTheEye) {
  const auto shaders = color_of("value.xy, gl_FragCoord.z, gl_FrontFacing");
  for (int round = 0; round < 20; ++round) {
    std::vector<Vertex> vertices(24);
    for (Vertex& vertex : vertices) {
      const float w = random.between(-1, 4);
      vertex = {{random.between(-8, 8), random.between(-8, 8), random.between(-4, 4), w},
                random_vec4(0, 1)};
    }
    // New corners are snapped, which moves edges and values a little.
    EXPECT_TRUE(agree(frame_of(floats, {{shaders, triangles(vertices)}}), {2e-3F, 0.005F}))
        << round;
  }
}

TEST_P(Pipeline, FlatAndNoperspectiveVaryingsSurviveClipping) {
  // The last vertex, which gives the flat value, is the one cut off.
  const auto mesh = triangles({{{-0.9F, -0.8F, 0, 1}, random_vec4(0, 1)},
                               {{1.8F, -1, 0.5F, 2}, random_vec4(0, 1)},
                               {{0.3F, 0.45F, -1.5F, 0.5F}, random_vec4(0, 1)}});
  const Frame frame = frame_of(floats, {{every_kind_of_varying(), mesh}});
  EXPECT_TRUE(agree(with_targets(frame, {3, Format::Rgba32f}), {interpolation_error, 0.001F}));
}

TEST_P(Pipeline, DerivativesUseHelpersAtEdges) {
  const auto shaders = color_of(
      "dFdx(value.x), dFdy(value.y), fwidth(value.z), dFdx(gl_FragCoord.x * gl_FragCoord.y)"
      " + 0.01 * dFdy(gl_FragCoord.x * gl_FragCoord.y)");
  EXPECT_TRUE(agree(frame_of(floats, {{shaders, on_grid(20, 16, 3)}}), {1e-4F, 0.001F}));
}

TEST_P(Pipeline, EveryDepthFunctionTestsEveryFormat) {
  // Depths of few values, so that many are equal; some are out of range.
  const auto stepped = glsl(
      "in vec4 value; out vec4 color; void main() { color = value;"
      "gl_FragDepth = float((gl_PrimitiveID + int(gl_FragCoord.x) / 4) % 7 - 1) * 0.25; }");
  const auto mesh = on_grid(30, 16);
  for (const Format format : {Format::Depth16, Format::Depth24, Format::Depth32f}) {
    for (int compare = 0; compare < 8; ++compare) {
      const Draw base{stepped, screen(), {}, {}, {.depth_write = true}};
      const Draw tested{
          stepped,
          mesh,
          {},
          {},
          {.depth_compare = static_cast<Compare>(compare), .depth_write = compare % 2 == 0}};
      EXPECT_TRUE(
          agree(with_depth(frame_of(floats, {base, tested}), format), {interpolation_error}))
          << "format " << static_cast<int>(format) << ", function " << compare;
    }
  }
}

TEST_P(Pipeline, DiscardLeavesColourAndDepth) {
  const auto holes = glsl(
      "in vec4 value; out vec4 color; void main() { color = value;"
      "if ((int(gl_FragCoord.x) + int(gl_FragCoord.y) * 2 + gl_PrimitiveID) % 3 == 0) discard; }");
  const Draw draw{
      holes, on_grid(30, 16, 4), {}, {}, {.depth_compare = Compare::Less, .depth_write = true}};
  EXPECT_TRUE(
      agree(with_depth(frame_of(floats, {draw}), Format::Depth32f), {interpolation_error, 0.001F}));
}

TEST_P(Pipeline, PolygonOffsetMovesDepth) {
  const auto shaders = color_of("gl_FragCoord.z");
  const auto mesh = triangles({{{-1, -1, -0.3F, 1}}, {{1, -0.5F, 0.4F, 1}}, {{-0.5F, 1, 0.2F, 1}}});
  const auto offset_by = [&](PolygonOffset offset, Format format) {
    const Draw draw{shaders, mesh, {}, {}, {.depth_write = true, .polygon_offset = offset}};
    return with_depth(frame_of(floats, {draw}), format);
  };
  EXPECT_TRUE(agree(offset_by({3, 0}, Format::Depth24), {1e-6F}));
  EXPECT_TRUE(agree(offset_by({-2, 0}, Format::Depth32f), {1e-6F}));
  // The unit of other formats is the driver's to choose.
  EXPECT_TRUE(agree(offset_by({1, -5000}, Format::Depth32f), {1e-6F}));
}

TEST_P(Pipeline, EveryBlendFactorAndEquation) {
  const auto shaders = color_of("texture(In, value.xy) * 1.4 - 0.2", "uniform sampler2D In;");
  const auto source = random_texture(Format::Rgba32f, side, side);
  for (const Format format : {Format::Rgba8, Format::Rgba32f}) {
    const auto destination = random_texture(format, side, side);
    // Each factor takes each of the four places once.
    for (int i = 0; i < 17; ++i) {
      const auto factor = [&](int step) { return static_cast<BlendFactor>((i + step) % 15); };
      const auto equation = [&](int step) {
        return static_cast<BlendEquation>(i < 15 ? (i + step) % 3 : 3 + (i + step) % 2);
      };
      Draw draw{shaders, screen(), {{"In", source}}};
      draw.state.colors[0].blend =
          Blend{{factor(0), factor(4), equation(0)}, {factor(7), factor(9), equation(1)}};
      draw.state.blend_constant = {0.3F, 1.2F, -0.1F, 0.7F};
      Frame frame = frame_of({"", side, side, format}, {draw});
      frame.passes.insert(frame.passes.begin(), {"fill", CopyPass{destination, TargetId{0}}});
      // llvmpipe rounds the source, the factors and both terms to bytes.
      EXPECT_TRUE(agree(frame, {format == Format::Rgba8 ? 2 * unorm8_step : 1e-6F}))
          << "format " << static_cast<int>(format) << ", case " << i;
    }
  }
}

TEST_P(Pipeline, EachTargetHasItsOwnFormatMaskAndBlend) {
  Draw draw{glsl("in vec4 value; layout(location = 0) out vec4 o[5];"
                 "void main() { for (int i = 0; i < 5; ++i) o[i] = value * float(i + 1) - 0.5; }"),
            on_grid(10, 16)};
  const std::vector formats{Format::Rgba8, Format::R16f, Format::Rgba16f, Format::R32f};
  EXPECT_TRUE(agree(with_targets(frame_of(floats, {draw}), formats), {unorm8_step}));

  draw.state.colors[0].write_mask = {false, true, false, true};
  draw.state.colors[1].write_mask = {true, false, true, false};
  // A target with no alpha blends as if it held 1.
  draw.state.colors[2].blend = Blend{{BlendFactor::DestinationAlpha, BlendFactor::Zero}};
  draw.state.colors[3].blend = Blend{{.equation = BlendEquation::Max}};
  draw.state.colors[3].write_mask = {true, false, true, true};
  draw.state.colors[4].blend =
      Blend{{BlendFactor::SourceAlpha, BlendFactor::OneMinusDestinationAlpha}};
  EXPECT_TRUE(agree(with_targets(frame_of(floats, {draw}), formats), {unorm8_step}));
}

TEST_P(Pipeline, EachFormatRoundsAsItShould) {
  const Draw draw{color_of("texture(In, value.xy) * 2 - 0.5", "uniform sampler2D In;"),
                  screen(),
                  {{"In", random_texture(Format::Rgba32f, side, side)}}};
  for (const Format format : {Format::Rgba8, Format::R32f, Format::Rgba32f}) {
    EXPECT_TRUE(agree(frame_of({"", side, side, format}, {draw})));
  }
  // A driver may round halves towards zero.
  for (const Format format : {Format::R16f, Format::Rgba16f}) {
    EXPECT_TRUE(agree(frame_of({"", side, side, format}, {draw}), {0x1p-10F}));
  }
}

INGOT_ON_BOTH_APIS(Pipeline);

}  // namespace
}  // namespace ingot
