#include "passes/core/camera.hpp"

#include <algorithm>

#include "passes/core/core_rules.hpp"

namespace ingot {
namespace {

constexpr float gui_near_plane = 1000;

/// The elements of a projection that give clip z.
constexpr std::size_t depth_scale = 10;
constexpr std::size_t depth_shift = 14;

}  // namespace

Transform CameraView::orientation() const {
  return Transform::rotation_y(180 - yaw_degrees) * Transform::rotation_x(-pitch_degrees);
}

Transform CameraView::model_view() const {
  return Transform::rotation_x(pitch_degrees) * Transform::rotation_y(yaw_degrees - 180);
}

Transform CameraView::projection(const GameState& state) const {
  constexpr float near_plane = 0.05F;
  const float far_plane = std::max(static_cast<float>(4 * 16 * state.render_distance_chunks),
                                   core_rules(state.game).least_far_plane);
  const float aspect = static_cast<float>(state.width) / static_cast<float>(state.height);
  Transform to_clip = Transform::perspective(fov_degrees, aspect, near_plane, far_plane);
  if (state.game.reversed_depth) {
    to_clip.elements[depth_scale] = near_plane / (far_plane - near_plane);
    to_clip.elements[depth_shift] = near_plane * far_plane / (far_plane - near_plane);
  }
  return to_clip;
}

Transform gui_model_view(const GameRules& game) {
  return Transform::translation({0, 0, -core_rules(game).gui_distance});
}

Transform gui_projection(const GameState& state, int gui_scale) {
  const float gui_far_plane = core_rules(state.game).gui_far_plane;
  const auto scaled = [&](int pixels) {
    return static_cast<float>(pixels) / static_cast<float>(gui_scale);
  };
  Transform to_clip = Transform::orthographic({0, scaled(state.height), gui_near_plane},
                                              {scaled(state.width), 0, gui_far_plane});
  if (state.game.reversed_depth) {
    to_clip.elements[depth_scale] = 1 / (gui_far_plane - gui_near_plane);
    // The GUI lies on the far plane, so this rounds as its depth will, and keeps it inside.
    to_clip.elements[depth_shift] = gui_far_plane * to_clip.elements[depth_scale];
  }
  return to_clip;
}

int automatic_gui_scale(int width, int height) {
  return std::max(1, std::min(width / 320, height / 240));
}

}  // namespace ingot
