// One frame on every back end.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "reference/golden/compare.hpp"
#include "tests/voxel/scenes.hpp"

namespace ingot::voxel {
namespace {

void expect_same_targets(const Frame& frame, const BackendOptions& options) {
  const auto native = after_running(frame, {.threads = 1});
  const auto other = after_running(frame, options);
  for (const Target& target : frame.targets) {
    const Comparison comparison =
        compare_pictures(native->read(target.name), other->read(target.name));
    EXPECT_TRUE(comparison.equal()) << target.name << ": " << comparison.summary;
  }
}

/// The near map's reach, the fog and the fade all lie within the meadow.
constexpr Settings small_settings{
    .shadow_map_side = 64, .view_distance = 32, .meta_blocks = true, .gamma = 1.2F};

TEST(VoxelBackends, TheGardenUsesEveryProgram) {
  const Frame frame = standard_frame(garden(), small_settings, garden_view(51, 30));
  const std::vector<PassReport> reports = make_backend()->run(frame);
  std::set<std::string> programs;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const auto* work = std::get_if<DrawPass>(&frame.passes[i].work);
    if (work == nullptr || reports[i].counters->fragments == 0) continue;
    const Shaders& shaders = *work->draws.front().shaders;
    EXPECT_TRUE(shaders.native);
    programs.insert(shaders.glsl->fragment.files.front());
  }
  EXPECT_EQ(programs.size(), 20U);
}

TEST(VoxelBackends, NativeStagesAndTheOracleGiveTheSameBits) {
  const Frame frame = standard_frame(garden(), small_settings, garden_view(51, 30));
  expect_same_targets(frame, {.kind = BackendKind::Reference});
  expect_same_targets(frame, {.kind = BackendKind::Reference, .shaders = ShaderForm::Native});
}

TEST(VoxelBackends, NativeStagesAndTheJitGiveTheSameBitsOnAnyThreads) {
  const auto terrain = garden();
  View view = garden_view(213, 121);
  for (const float elevation : {17.0F, 0.0F, -25.0F}) {
    SCOPED_TRACE(elevation);
    view.sun_elevation_degrees = elevation;
    const Frame frame = standard_frame(terrain, small_settings, view);
    expect_same_targets(frame, {.threads = 5});
    expect_same_targets(frame, {.shaders = ShaderForm::Glsl, .threads = 3});
  }
}

TEST(VoxelBackends, AViewOfOnePixelWithEverythingOffRuns) {
  const Settings settings{.shadow_quality = 0,
                          .transparency = false,
                          .bloom = false,
                          .god_rays = false,
                          .ssao = false,
                          .fxaa = false};
  for (const Settings& each : {settings, small_settings}) {
    expect_same_targets(standard_frame(garden(), each, garden_view(1, 1)),
                        {.shaders = ShaderForm::Glsl});
  }
}

TEST(SlowVoxelBackends, HillsGiveTheSameBitsOnEveryCpuBackend) {
  const auto terrain = std::make_shared<Terrain>(WorldOptions{.size = 256});
  const View view{.width = 192,
                  .height = 108,
                  .position = {-60, 60, -120},
                  .camera = {-20, 14},
                  .sun_yaw_degrees = -50,
                  .sun_elevation_degrees = 20,
                  .seconds = 77};
  const Frame frame = standard_frame(terrain, {.shadow_map_side = 256, .view_distance = 128}, view);
  expect_same_targets(frame, {.shaders = ShaderForm::Glsl});
  expect_same_targets(frame, {.kind = BackendKind::Reference});
}

TEST(VoxelBackends, OpenGlLooksTheSame) {
  std::unique_ptr<Backend> gl;
  try {
    gl = make_backend({.kind = BackendKind::Gl});
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  const Frame frame = standard_frame(garden(), {.shadow_map_side = 512, .meta_blocks = true},
                                     garden_view(320, 180));
  gl->run(frame);
  const Texture theirs = gl->read("main");
  const Texture ours = after_running(frame)->read("main");
  const int pixels = ours.width() * ours.height();
  double total = 0;
  int outliers = 0;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const int x = pixel % ours.width();
    const int y = pixel / ours.width();
    const Vec4<float> error = (theirs.texel(x, y) - ours.texel(x, y)) * 255.0F;
    const float largest = std::max({std::abs(error.x), std::abs(error.y), std::abs(error.z)});
    total += largest;
    outliers += largest > 8 ? 1 : 0;
  }
  // Drivers may choose other mip levels, which also moves the edges of cut-out foliage.
  EXPECT_LT(total / pixels, 1.5);
  EXPECT_LT(outliers, pixels / 100);
  RecordProperty("error", fmt::format("mean {:.3f}, {} pixels over 8", total / pixels, outliers));
}

}  // namespace
}  // namespace ingot::voxel
