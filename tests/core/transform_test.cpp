// Transforms, the camera and the vertex formats.
#include <cmath>
#include <numbers>

#include "tests/core/core_fixture.hpp"

namespace ingot {
namespace {

testing::AssertionResult is_at(const Vec3<float>& seen, const Vec3<double>& expected,
                               double error = 0) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(seen[i] - expected[i]) <= error) continue;
    return testing::AssertionFailure()
           << "component " << i << " is " << seen[i] << ", not " << expected[i];
  }
  return testing::AssertionSuccess();
}

TEST(Transform, QuarterTurnsAreExactAndOthersClose) {
  EXPECT_TRUE(is_at(Transform::rotation_x(90).point({1, 2, 3}), {1, -3, 2}));
  EXPECT_TRUE(is_at(Transform::rotation_y(-270).point({1, 2, 3}), {3, 2, -1}));
  EXPECT_TRUE(is_at(Transform::rotation_z(540).point({1, 2, 3}), {-1, -2, 3}));
  for (int degrees = -400; degrees < 400; degrees += 7) {
    const double angle = degrees * std::numbers::pi / 180;
    EXPECT_TRUE(is_at(Transform::rotation_z(degrees).point({1, 0, 0}),
                      {std::cos(angle), std::sin(angle), 0}, 3e-7));
  }
}

TEST(Transform, ComposesRightToLeftAndScalesByALongQuaternion) {
  const Transform both = Transform::translation({1, 0, 0}) * Transform::scaling({2, 3, 4});
  EXPECT_TRUE(is_at(both.point({1, 1, 1}), {3, 3, 4}));
  // A third of a turn about (1, 1, 1), with a length of 2.
  EXPECT_TRUE(is_at(Transform::rotation({1, 1, 1, 1}).point({1, 2, 3}), {12, 4, 8}));
}

TEST(Transform, NormalsStayPerpendicularUnderAMirrorAndAStretch) {
  const Transform normals = Transform::scaling({-2, 1, 1}).for_normals();
  EXPECT_TRUE(
      is_at(unit_vector(normals.point({1, 1, 0})), {-1 / std::sqrt(5), 2 / std::sqrt(5), 0}, 1e-6));
  EXPECT_TRUE(is_at(unit_vector({0, 0, 0}), {0, 0, 0}));
}

TEST(Camera, YawAndPitchAreTheGames) {
  const Vec3<float> ahead{0, 0, -1};
  EXPECT_TRUE(is_at(CameraView{0, 0}.orientation().point(ahead), {0, 0, 1}));
  EXPECT_TRUE(is_at(CameraView{90, 0}.orientation().point(ahead), {-1, 0, 0}));
  EXPECT_TRUE(is_at(CameraView{0, 90}.orientation().point(ahead), {0, -1, 0}));
  const CameraView view{33, -12};
  EXPECT_TRUE(is_at((view.model_view() * view.orientation()).point({1, 2, 3}), {1, 2, 3}, 1e-6));
}

TEST(Camera, GuiScaleLeavesAtLeast320By240) {
  EXPECT_EQ(automatic_gui_scale(100, 100), 1);
  EXPECT_EQ(automatic_gui_scale(854, 480), 2);
  EXPECT_EQ(automatic_gui_scale(1920, 1080), 4);
}

TEST(Vertices, FormatsHaveTheGamesSizesAndNormalsTruncate) {
  std::vector<int> strides;
  for (int format = 0; format <= static_cast<int>(VertexFormat::Entity); ++format) {
    strides.push_back(vertex_layout(static_cast<VertexFormat>(format)).stride_bytes);
  }
  EXPECT_THAT(strides, testing::ElementsAre(12, 16, 24, 20, 28, 28, 32, 36));
  EXPECT_EQ(pack_normal({0.5F, -0.5F, 7}), (PackedNormal{63, -63, 127, 0}));
}

}  // namespace
}  // namespace ingot
