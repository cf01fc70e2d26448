// What a scenario's frames cost on a back end.
#pragma once

#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

struct Profile {
  int frames = 0;
  /// Includes compiling the shaders and allocating the targets.
  double first_frame_ms = 0;
  /// The median of the later frames.
  double frame_ms = 0;
  /// Those of any later frame, each with its median time there and its counters when it last ran.
  std::vector<PassReport> passes;
  /// For a voxel scenario, the sums of those passes.
  std::vector<CostGroup> stages;
};

/// Of at least one value.
double median(std::vector<double> values);

/// Runs that many frames from the player's first, but at least two.
Profile profile(const Player& player, Backend& backend, int frames);

}  // namespace ingot
