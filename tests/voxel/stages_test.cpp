// Which stages and renderers run, in what order, on which targets and with what state.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "passes/core/vertices.hpp"
#include "passes/voxel/render_context.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "tests/support/input_error.hpp"
#include "tests/voxel/scenes.hpp"

namespace ingot::voxel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string stages_that_run(const Settings& settings, float sun_elevation) {
  Pipeline pipeline(settings);
  std::string seen;
  for (int stage = static_cast<int>(Stage::Done); stage >= 0; --stage) {
    pipeline.add({"probe", static_cast<Stage>(stage), 0.5, [&](RenderContext& context) {
                    seen += std::string(name_of(context.stage())) + ' ';
                  }});
  }
  static_cast<void>(pipeline.frame({.sun_elevation_degrees = sun_elevation}));
  return seen;
}

TEST(VoxelStages, RunInTheirOrderUnderEachSetting) {
  const std::string far = "ShadowFar ShadowFarDone ";
  const std::string both = far + "ShadowNear ShadowNearDone ";
  const std::vector<std::string> shadows_by_quality{"", far, both, both, both};
  for (int quality = 0; quality <= 4; ++quality) {
    for (const bool transparency : {false, true}) {
      // Day, the sun on the horizon, and moonlight.
      for (const float elevation : {25.0F, 0.0F, -30.0F}) {
        EXPECT_EQ(
            stages_that_run({.shadow_quality = quality, .transparency = transparency}, elevation),
            fmt::format("Before {}Opaque {}AfterOIT AfterPostProcessing "
                        "AfterFinalComposition AfterBlit Ortho Done ",
                        elevation == 0 ? "" : shadows_by_quality[quality],
                        transparency ? "OIT " : ""));
      }
    }
  }
}

TEST(VoxelStages, RunRenderersByOrderThenAsAdded) {
  Pipeline pipeline({});
  std::string seen;
  const auto add = [&](const char* name, Stage stage, double order) {
    pipeline.add({name, stage, order, [&seen, name](RenderContext& /*context*/) { seen += name; }});
  };
  add("f", Stage::Ortho, -5);
  add("c", Stage::Opaque, 0.4);
  add("e", Stage::Opaque, 2);
  add("b", Stage::Opaque, 0.1);
  add("d", Stage::Opaque, 0.4);
  add("a", Stage::ShadowNear, 9);
  static_cast<void>(pipeline.frame({}));
  EXPECT_EQ(seen, "abcdef");
}

/// The frame's passes, with each renderer's parts on one line.
std::vector<std::string> outline(const Settings& settings) {
  Pipeline pipeline(settings);
  add_standard_renderers(pipeline, meadow_with({}));
  const LabelledFrame made = pipeline.frame(garden_view(32, 32));
  EXPECT_EQ(made.labels.size(), made.frame.passes.size());
  std::vector<std::string> lines;
  for (const PassLabel& label : made.labels) {
    const std::string owner = label.stage + '/' + label.renderer;
    if (lines.empty() || !lines.back().starts_with(owner)) lines.push_back(owner);
    if (label.chunks) lines.back() += ' ' + label.chunk_pass;
  }
  return lines;
}

TEST(VoxelStages, MakeTheWholeFrame) {
  EXPECT_THAT(
      outline({.meta_blocks = true}),
      ElementsAre("Before/liquid depth Liquid",
                  "ShadowFar/terrain Opaque TopSoil BlendNoCull OpaqueNoCull",
                  "ShadowNear/terrain Opaque TopSoil BlendNoCull OpaqueNoCull", "Opaque/sky",
                  "Opaque/sun and moon", "Opaque/terrain Opaque TopSoil BlendNoCull OpaqueNoCull",
                  "OIT/clouds", "OIT/terrain Liquid Transparent Meta", "OIT/compose",
                  "PostProcessing/bloom", "PostProcessing/god rays", "PostProcessing/ssao",
                  "PostProcessing/luma", "FinalComposition/final", "Blit/blit", "Ortho/compass",
                  "Ortho/crosshair"));
  EXPECT_THAT(outline({}), testing::Contains("OIT/terrain Liquid Transparent"));
}

TEST(VoxelStages, LeaveOutWhatIsTurnedOff) {
  EXPECT_THAT(outline({.shadow_quality = 0,
                       .transparency = false,
                       .bloom = false,
                       .god_rays = false,
                       .ssao = false,
                       .fxaa = false,
                       .overlay = false}),
              ElementsAre("Before/liquid depth Liquid", "Opaque/sky", "Opaque/sun and moon",
                          "Opaque/terrain Opaque TopSoil BlendNoCull OpaqueNoCull",
                          "FinalComposition/final", "Blit/blit"));
}

std::string describe_state(const Draw& draw) {
  const std::optional<Blend>& blend = draw.state.colors[0].blend;
  std::string blending = "none";
  if (blend) blending = blend->rgb.source == BlendFactor::SourceAlpha ? "over" : "add";
  return fmt::format("cull {}, blend {}, {}, cut {}",
                     draw.state.cull == Cull::Back ? "back" : "none", blending,
                     draw.state.depth_write ? "writes" : "reads",
                     std::bit_cast<float>(draw.uniforms.at("Pool").at(3)));
}

TEST(VoxelStages, GiveEachChunkPassItsState) {
  std::map<std::string, std::string> states;
  const Frame frame =
      standard_frame(garden(), {.shadow_quality = 1, .meta_blocks = true}, garden_view(64, 36));
  for (const Pass& pass : frame.passes) {
    const auto* work = std::get_if<DrawPass>(&pass.work);
    if (work == nullptr || work->draws.empty()) continue;
    const Draw& draw = work->draws.front();
    if (!draw.uniforms.contains("Pool")) continue;
    EXPECT_EQ(draw.state.depth_compare, Compare::Less) << pass.name;
    states[pass.name] = describe_state(draw);
  }
  const std::map<std::string, std::string> expected{
      {"Before/liquid depth/Liquid", "cull back, blend none, writes, cut 0"},
      {"ShadowFar/terrain/Opaque", "cull none, blend none, writes, cut 0"},
      {"ShadowFar/terrain/TopSoil", "cull none, blend none, writes, cut 0"},
      {"ShadowFar/terrain/OpaqueNoCull", "cull none, blend none, writes, cut 0.02"},
      {"Opaque/terrain/Opaque", "cull back, blend over, writes, cut 0.001"},
      {"Opaque/terrain/TopSoil", "cull back, blend over, writes, cut 0.01"},
      {"Opaque/terrain/BlendNoCull", "cull none, blend over, writes, cut 0.25"},
      {"Opaque/terrain/OpaqueNoCull", "cull none, blend none, writes, cut 0.42"},
      {"OIT/terrain/Liquid", "cull none, blend add, reads, cut 0.005"},
      {"OIT/terrain/Transparent", "cull none, blend add, reads, cut 0.005"},
      {"OIT/terrain/Meta", "cull none, blend add, reads, cut 0.005"}};
  EXPECT_EQ(states, expected);
}

/// The middle of main, after a renderer in `stage` has covered the view with mid grey.
float grey_drawn_in(Stage stage) {
  Pipeline pipeline({.shadow_quality = 0,
                     .bloom = false,
                     .brightness = 0.5F,
                     .contrast = 1,
                     .sepia = 0,
                     .vignette = 0});
  pipeline.add(
      {"grey", stage, 0.5, [](RenderContext& context) {
         // Ahead of the camera, or in pixels.
         const float z = context.stage() >= Stage::Ortho ? 0 : 2;
         std::vector<PositionColorVertex> quad;
         for (const auto [x, y] : {Vec2<float>{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}) {
           quad.push_back({{x, y, z}, {128, 128, 128, 255}});
         }
         context.draw({Draw{
             .shaders = overlay_shaders(), .mesh = quad_mesh(quad), .state = context.state()}});
       }});
  const Frame frame = pipeline.frame({.width = 8, .height = 8}).frame;
  return 255 * after_running(frame)->read("main").texel(4, 4).x;
}

TEST(VoxelStages, GradeOnlyWhatIsDrawnBeforeTheFinalComposition) {
  for (const Stage stage : {Stage::Opaque, Stage::AfterOit, Stage::AfterPostProcessing}) {
    EXPECT_FLOAT_EQ(grey_drawn_in(stage), 64) << name_of(stage);
  }
  for (const Stage stage :
       {Stage::AfterFinalComposition, Stage::AfterBlit, Stage::Ortho, Stage::Done}) {
    EXPECT_FLOAT_EQ(grey_drawn_in(stage), 128) << name_of(stage);
  }
}

TEST(VoxelStages, RefuseBadSettingsViewsAndRenderers) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(error_from([] { return Pipeline({.shadow_quality = 5}); }),
              HasSubstr("shadow_quality is 5; it must be from 0 to 4"));
  EXPECT_THAT(error_from([] { return Pipeline({.shadow_map_side = 9000}); }),
              HasSubstr("shadow_map_side is 9000"));
  EXPECT_THAT(error_from([] { return Pipeline({.gamma = nan}); }), HasSubstr("gamma is nan"));

  Pipeline pipeline({});
  EXPECT_THAT(error_from([&] { return pipeline.frame({.width = 0}); }), HasSubstr("the view"));
  EXPECT_THAT(error_from([&] { return pipeline.frame({.position = {0, nan, 0}}); }),
              HasSubstr("the camera's position"));

  const auto draw_nothing = [](RenderContext& context) { context.draw(std::vector<Draw>{}); };
  const Renderer early{"early", Stage::Before, 0, draw_nothing};
  pipeline.add(early);
  EXPECT_THAT(error_from([&] { pipeline.add(early); }), HasSubstr("already in stage Before"));
  EXPECT_THAT(error_from([&] { pipeline.add({"idle"}); }), HasSubstr("has no function"));
  EXPECT_THAT(error_from([&] { pipeline.add({"lost", Stage::Oit, nan, draw_nothing}); }),
              HasSubstr("not a number"));
  EXPECT_THAT(error_from([&] { return pipeline.frame({}); }),
              HasSubstr("'early' draws in Before, which has no targets"));
}

}  // namespace
}  // namespace ingot::voxel
