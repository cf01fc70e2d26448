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
  /// Each with its median time over the later frames, and its counters in the last.
  std::vector<PassReport> passes;
};

/// Of at least one value.
double median(std::vector<double> values);

/// Runs that many frames from fresh targets, but at least two.
Profile profile(const Player& player, Backend& backend, int frames);

}  // namespace ingot
