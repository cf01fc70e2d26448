// The game's camera. It has no position here, since batches are relative to it.
#pragma once

#include "passes/pack/game_uniforms.hpp"
#include "passes/transform.hpp"

namespace ingot {

struct CameraView {
  /// Yaw 0 looks south (+z) and 90 west (-x). A positive pitch looks down.
  float yaw_degrees = 0;
  float pitch_degrees = 0;
  /// Vertical.
  float fov_degrees = 70;

  /// From the camera's axes (x right, y up, z backwards) to the world's. Particles face by it.
  [[nodiscard]] Transform orientation() const;
  /// ModelViewMat: the inverse of `orientation`.
  [[nodiscard]] Transform model_view() const;
  /// ProjMat.
  [[nodiscard]] Transform projection(const GameState& state) const;
};

/// The GUI's ModelViewMat and ProjMat, for GUI pixels with y down.
Transform gui_model_view(const GameRules& game);
Transform gui_projection(const GameState& state, int gui_scale);

/// Screen pixels to a GUI pixel: the game's automatic choice, the most that leaves 320x240.
int automatic_gui_scale(int width, int height);

}  // namespace ingot
