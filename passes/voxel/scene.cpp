#include "passes/voxel/scene.hpp"

#include <bit>

#include "passes/voxel/daylight.hpp"
#include "passes/voxel/stage.hpp"

namespace ingot::voxel {
namespace {

constexpr float near_plane = 0.2F;
/// How far beyond the far map's sphere, toward the light, a caster may be.
constexpr float caster_margin = 128;

Vec3<float> forward_of(const CameraView& camera) { return camera.orientation().point({0, 0, -1}); }

/// Fits shadow maps to a view. Light space has z toward the light.
class ShadowFitter {
 public:
  ShadowFitter(const Settings& settings, const View& view)
      : forward_(forward_of(view.camera)), side_(static_cast<float>(shadow_map_texels(settings))) {
    const CameraView toward = toward_light(view);
    to_light_ = CameraView{toward.yaw_degrees + 180, -toward.pitch_degrees}.model_view();
    camera_ = to_light_.point(view.position);
    const auto steps = static_cast<float>(settings.shadow_quality - 1);
    far_range_ = steps > 0 ? 150 + 120 * steps : 60;
    near_range_ = 30 + 3 * steps;
  }

  [[nodiscard]] ShadowBox far_box() const { return box(far_range_); }
  [[nodiscard]] ShadowBox near_box() const { return box(near_range_); }
  [[nodiscard]] float texel_blocks(const ShadowBox& map) const { return 2 * map.radius / side_; }

  [[nodiscard]] Vec4<float> far_to_near() const {
    const float scale = radius(far_range_) / radius(near_range_);
    const Vec2<float> offset =
        (corner(far_range_) - corner(near_range_)) / (2 * radius(near_range_));
    return {scale, scale, offset.x, offset.y};
  }

 private:
  [[nodiscard]] Vec3<float> centre(float range) const { return forward_ * (0.45F * range); }
  static float radius(float range) { return 0.65F * range; }

  /// On a grid of texels that is fixed in the world, so that shadows keep still as the camera
  /// moves.
  [[nodiscard]] Vec2<float> corner(float range) const {
    const float texel = 2 * radius(range) / side_;
    const Vec2<float> in_world = (to_light_.point(centre(range)) + camera_).xy() - radius(range);
    return round_even(in_world / texel) * texel - camera_.xy();
  }

  /// Both maps have the far one's depth range, so that one varying serves both.
  [[nodiscard]] ShadowBox box(float range) const {
    const Vec2<float> low = corner(range);
    const Vec2<float> high = low + 2 * radius(range);
    const float middle = -to_light_.point(centre(far_range_)).z;
    const Transform projection =
        Transform::orthographic({low.x, low.y, middle - radius(far_range_) - caster_margin},
                                {high.x, high.y, middle + radius(far_range_)});
    return {projection * to_light_, centre(range), radius(range),
            1.1F * far_range_ + caster_margin};
  }

  Vec3<float> forward_;
  float side_;
  Transform to_light_;
  Vec3<float> camera_;
  float far_range_;
  float near_range_;
};

void describe_camera(const Settings& settings, const View& view, Scene& scene) {
  const auto view_distance = static_cast<float>(settings.view_distance);
  const float far_plane = 2 * view_distance + 512;
  const float aspect = static_cast<float>(view.width) / static_cast<float>(view.height);
  const Transform projection =
      Transform::perspective(view.camera.fov_degrees, aspect, near_plane, far_plane);
  scene.to_clip = projection * view.camera.model_view();

  const Transform orientation = view.camera.orientation();
  SceneBlock& block = scene.block;
  block.to_clip = as_matrix(scene.to_clip);
  block.camera = view.position;
  block.view_right = orientation.point({1 / projection.elements[0], 0, 0});
  block.view_up = orientation.point({0, 1 / projection.elements[5], 0});
  block.view_forward = forward_of(view.camera);
  block.view_distance = view_distance;
  block.depth_limit = far_plane / (far_plane - near_plane);
  block.depth_scale = block.depth_limit * near_plane;
}

void describe_shadows(const Settings& settings, const View& view, Scene& scene) {
  const ShadowFitter fitter(settings, view);
  scene.shadow_far = fitter.far_box();
  scene.shadow_near = fitter.near_box();
  const auto reach = [&](Stage stage, const ShadowBox& map) {
    return vec4(map.centre, runs(stage, settings, view) ? map.radius : 0);
  };

  SceneBlock& block = scene.block;
  block.to_shadow = as_matrix(Transform::translation({0.5F, 0.5F, 0.5F}) *
                              Transform::scaling({0.5F, 0.5F, 0.5F}) * scene.shadow_far.to_clip);
  block.far_to_near = fitter.far_to_near();
  block.far_reach = reach(Stage::ShadowFar, scene.shadow_far);
  block.near_reach = reach(Stage::ShadowNear, scene.shadow_near);
  block.shadow_intensity = shadow_intensity(view);
  block.shadow_texel = 1 / static_cast<float>(shadow_map_texels(settings));
  block.shadow_bias = 0.02F;
  // As far as the filter reaches.
  block.far_lift = 1.5F * fitter.texel_blocks(scene.shadow_far);
  block.near_lift = 1.5F * fitter.texel_blocks(scene.shadow_near);
}

void describe_weather(const View& view, SceneBlock& block) {
  const Daylight colors = daylight(view);
  block.light_direction = forward_of(toward_light(view));
  block.sun_direction = forward_of(toward_sun(view));
  block.light_color = colors.light;
  block.ambient_color = colors.ambient;
  block.zenith_color = colors.zenith;
  block.horizon_color = colors.horizon;
  block.sunward_color = colors.sunward;
  block.halo_color = colors.halo;
  block.fog_density = 0.0019F;
  block.cloud_cover = 0.54F;
  block.seconds = view.seconds;
  block.wind = view.wind;
}

}  // namespace

Scene::Scene(const Settings& settings, const View& view) {
  describe_camera(settings, view, *this);
  describe_shadows(settings, view, *this);
  describe_weather(view, block);
}

Mat4<float> as_matrix(const Transform& transform) {
  return std::bit_cast<Mat4<float>>(transform.elements);
}

}  // namespace ingot::voxel
