#include "passes/core/camera.hpp"

#include <algorithm>

namespace ingot {

Transform CameraView::orientation() const {
  return Transform::rotation_y(180 - yaw_degrees) * Transform::rotation_x(-pitch_degrees);
}

Transform CameraView::model_view() const {
  return Transform::rotation_x(pitch_degrees) * Transform::rotation_y(yaw_degrees - 180);
}

Transform CameraView::projection(const GameState& state) const {
  constexpr float near_plane = 0.05F;
  constexpr int cloud_range_blocks = 2048;
  const int far_plane = std::max(4 * 16 * state.render_distance_chunks, cloud_range_blocks);
  const float aspect = static_cast<float>(state.width) / static_cast<float>(state.height);
  return Transform::perspective(fov_degrees, aspect, near_plane, static_cast<float>(far_plane));
}

int automatic_gui_scale(int width, int height) {
  return std::max(1, std::min(width / 320, height / 240));
}

}  // namespace ingot
