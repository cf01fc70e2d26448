// Shadows, transparency and the look of the chunk passes, against geometry worked out here.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "reference/golden/compare.hpp"
#include "tests/voxel/scenes.hpp"

namespace ingot::voxel {
namespace {

using Point = std::array<double, 3>;

constexpr double degree = std::numbers::pi / 180;

/// Whether the ray meets the pillar from (0, 32, 0) to (2, 40, 2), grown by `margin` all round.
bool meets_pillar(const Point& from, const Point& along, double margin) {
  constexpr Point low{0, 32, 0};
  constexpr Point high{2, 40, 2};
  double enter = 0;
  double leave = 1e9;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double a = (low[axis] - margin - from[axis]) / along[axis];
    const double b = (high[axis] + margin - from[axis]) / along[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter < leave;
}

struct ShadowCase {
  int quality = 0;
  float camera_height = 0;
  float sun_yaw = 0;
  float sun_elevation = 0;
  /// How far from the true edge a pixel may be on the wrong side, in blocks.
  double margin = 0;
};

/// Looks straight down, and finds shadow wherever the scene is darker than without shadow maps.
void expect_shadow_where_geometry_says(const std::shared_ptr<Terrain>& terrain,
                                       const ShadowCase& test) {
  constexpr int side = 128;
  constexpr double half_width = 15;
  const Point eye{1, 32.0 + test.camera_height, 1};
  const auto fov = static_cast<float>(2 * std::atan(half_width / test.camera_height) / degree);
  const View view{.width = side,
                  .height = side,
                  .position = {1, 32 + test.camera_height, 1},
                  .camera = {.yaw_degrees = 180, .pitch_degrees = 90, .fov_degrees = fov},
                  .sun_yaw_degrees = test.sun_yaw,
                  .sun_elevation_degrees = test.sun_elevation};
  const auto scene_at = [&](int quality) {
    const Settings settings{.shadow_quality = quality, .shadow_map_side = 2048};
    return after_running(standard_frame(terrain, settings, view))->read("scene");
  };
  const Texture shadowed = scene_at(test.quality);
  const Texture plain = scene_at(0);

  const double up = test.sun_elevation > 0 ? 1 : -1;  // The moon is opposite the sun.
  const double level = std::cos(test.sun_elevation * degree);
  const Point light{-up * level * std::sin(test.sun_yaw * degree),
                    up * std::sin(test.sun_elevation * degree),
                    up * level * std::cos(test.sun_yaw * degree)};
  int in_shadow = 0;
  int wrong = 0;
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const int x = pixel % side;
    const int y = pixel / side;
    const auto across = [](int i) { return ((i + 0.5) / side * 2 - 1) * half_width; };
    const Point ground{eye[0] + across(x), 32, eye[2] - across(y)};
    if (meets_pillar(eye, {across(x), -test.camera_height, -across(y)}, 0.2)) continue;
    const double brightness = shadowed.texel(x, y).y / plain.texel(x, y).y;
    if (meets_pillar(ground, light, -test.margin)) {
      ++in_shadow;
      wrong += brightness < 0.85 ? 0 : 1;
    } else if (!meets_pillar(ground, light, test.margin)) {
      wrong += brightness > 0.97 ? 0 : 1;
    }
  }
  EXPECT_GT(in_shadow, 80);
  EXPECT_EQ(wrong, 0);
}

TEST(VoxelShadows, OfAPillarFallWhereGeometrySays) {
  const auto terrain = meadow_with({{{0, 32, 0}, {1, 39, 1}, Block::Stone}});
  // The near map; the far map alone; the far map beyond the near one's reach; moonlight.
  for (const ShadowCase& test : {ShadowCase{2, 16, 30, 40, 0.08}, ShadowCase{2, 16, 205, 33, 0.08},
                                 ShadowCase{1, 24, 110, 50, 0.12}, ShadowCase{2, 90, -65, 35, 0.45},
                                 ShadowCase{2, 16, 70, -45, 0.08}}) {
    SCOPED_TRACE(test.sun_yaw);
    expect_shadow_where_geometry_says(terrain, test);
  }
}

/// Reverses the OIT stage: its passes, their draws, and the triangles of each.
Frame with_transparency_reversed(Frame frame) {
  const auto is_layer = [](const Pass& pass) {
    return pass.name.starts_with("OIT/") && pass.name != "OIT/compose";
  };
  const auto first = std::ranges::find_if(frame.passes, is_layer);
  const std::span layers(first, std::find_if_not(first, frame.passes.end(), is_layer));
  std::ranges::reverse(layers);
  for (Pass& pass : layers) {
    std::vector<Draw>& draws = std::get<DrawPass>(pass.work).draws;
    std::ranges::reverse(draws);
    for (Draw& draw : draws) {
      std::vector<IndexRange> triangles;
      for (const IndexRange& range : draw.ranges) {
        for (int i = 0; i < range.count; i += 3) triangles.push_back({range.first + i, 3});
      }
      draw.ranges.assign(triangles.rbegin(), triangles.rend());
    }
  }
  return frame;
}

TEST(VoxelOit, ReorderingMovesItsTargetsByRoundingOnly) {
  const Frame frame =
      standard_frame(garden(), {.shadow_map_side = 128, .meta_blocks = true}, garden_view(160, 90));
  const auto forward = after_running(frame);
  const auto backward = after_running(with_transparency_reversed(frame));
  // No pixel has more than eight layers, and each rounds to half a unit in either order.
  constexpr double bound = 8 * 0x1p-10;
  for (const char* target : {"oit_accum", "oit_reveal"}) {
    const Texture a = forward->read(target);
    const Texture b = backward->read(target);
    EXPECT_GT(compare_pictures(a, b).differing_pixels, 50) << "the order did change in " << target;
    double largest = 0;
    for (int pixel = 0; pixel < a.width() * a.height(); ++pixel) {
      const Vec4<float> one = a.texel(pixel % a.width(), pixel / a.width());
      const Vec4<float> other = b.texel(pixel % a.width(), pixel / a.width());
      for (int i = 0; i < 4; ++i) {
        // Halves below 2^-14 are evenly spaced.
        largest =
            std::max<double>(largest, std::abs(one[i] - other[i]) / std::max(one[i], 0x1p-14F));
      }
    }
    EXPECT_LE(largest, bound) << target;
    RecordProperty(target, fmt::format("{}", largest));
  }
}

/// Looks level along +z, from half a block above the meadow.
std::unique_ptr<Backend> seen_from_the_ground(const std::vector<BlockEdit>& edits, View view = {}) {
  view.width = view.height = 49;
  view.position = {0.5F, 32.5F, -2};
  return after_running(standard_frame(meadow_with(edits), {.shadow_quality = 0}, view));
}

TEST(VoxelOit, LayersMultiplyWhatTheyRevealAndSolidBlocksHideThem) {
  const BlockEdit front{{0, 32, 0}, {0, 32, 0}, Block::RedGlass};
  const BlockEdit back{{0, 32, 2}, {0, 32, 2}, Block::BlueGlass};
  const BlockEdit wall{{0, 32, -1}, {0, 32, -1}, Block::Stone};
  const auto reveal = [](const std::vector<BlockEdit>& edits) {
    return seen_from_the_ground(edits)->read("oit_reveal").texel(24, 24).x;
  };
  const float front_alone = reveal({front});
  EXPECT_LT(front_alone, 0.8);
  EXPECT_NEAR(reveal({front, back}), front_alone * reveal({back}), 0.001);
  EXPECT_EQ(reveal({front, back, wall}), 1);
}

TEST(VoxelChunks, GrassIsTintedAndTheSoilUnderItIsNot) {
  const auto side_of = [](Block block) {
    return seen_from_the_ground({{{0, 32, -1}, {0, 32, -1}, block}})->read("scene");
  };
  const Texture grass = side_of(Block::Grass);
  const Texture soil = side_of(Block::Soil);
  // The face spans rows 7 to 41.
  for (int x = 10; x < 40; ++x) {
    EXPECT_GT(grass.texel(x, 41).y, 1.15 * grass.texel(x, 41).x) << "green at the top";
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(grass.texel(x, 12)[i], soil.texel(x, 12)[i], 1.5 / 255);
  }
}

TEST(VoxelChunks, WindMovesFoliageAndWaterButNotSolidBlocks) {
  const auto moves = [](const BlockEdit& edit, const char* target) {
    return !compare_pictures(seen_from_the_ground({edit}, {.seconds = 0})->read(target),
                             seen_from_the_ground({edit}, {.seconds = 1})->read(target))
                .equal();
  };
  EXPECT_TRUE(moves({{0, 32, 0}, {0, 32, 0}, Block::TallGrass}, "scene_depth"));
  EXPECT_TRUE(moves({{0, 32, 0}, {0, 32, 0}, Block::OakLeaves}, "scene_depth"));
  EXPECT_TRUE(moves({{-3, 31, -1}, {3, 31, 4}, Block::Water}, "oit_reveal"));
  EXPECT_FALSE(moves({{0, 32, 0}, {0, 32, 0}, Block::Stone}, "scene_depth"));
}

TEST(VoxelChunks, LampsLightTheNightAndGlow) {
  const View night{.sun_elevation_degrees = -40};
  const auto dark = seen_from_the_ground({{{0, 32, 0}, {0, 32, 0}, Block::Stone}}, night);
  const auto lit = seen_from_the_ground({{{0, 32, 0}, {0, 32, 0}, Block::Lamp}}, night);
  EXPECT_GT(lit->read("scene").texel(24, 8).x, 1.5 * dark->read("scene").texel(24, 8).x);
  EXPECT_GT(lit->read("glow").texel(24, 24).x, 0.1);
  EXPECT_EQ(dark->read("glow").texel(24, 24).x, 0);
}

TEST(VoxelChunks, FadeIntoTheSkyBeforeTheViewDistance) {
  const View view{
      .width = 32, .height = 32, .position = {0, 36, -30}, .camera = {.fov_degrees = 10}};
  const auto wall_at = [&](int z) {
    const auto terrain = meadow_with({{{-9, 32, z}, {9, 44, z}, Block::Bricks}});
    const Settings settings{.shadow_quality = 0, .view_distance = 48};
    return after_running(standard_frame(terrain, settings, view))->read("scene").texel(16, 16).z;
  };
  const float sky = wall_at(31);
  EXPECT_LT(wall_at(-10), wall_at(4));
  EXPECT_LT(wall_at(4), wall_at(9));
  EXPECT_LT(wall_at(9), sky);
  EXPECT_EQ(wall_at(12), sky) << "42 blocks away, past 85% of the view distance";
}

}  // namespace
}  // namespace ingot::voxel
