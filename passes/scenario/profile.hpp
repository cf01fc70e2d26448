// How long frames take on a back end. reference/profile adds the counters.
#pragma once

#include <functional>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

struct TimedFrame {
  /// Since the first frame began.
  double start_ms = 0;
  double ms = 0;
  std::vector<PassReport> passes;
};

inline constexpr int max_timeline_frames = 1000;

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
  /// The first frames, one by one.
  std::vector<TimedFrame> timeline;
};

/// Of at least one value.
double median(std::vector<double> values);

/// Makes the frame that has this many before it. That counts towards the frame's time.
using FrameSource = std::function<Frame(int)>;

/// Gets each frame that has run, and how many are still to come. It counts towards no time.
using AfterTimedFrame = std::function<void(Frame, int)>;

/// Runs that many frames, but at least two.
Profile time_frames(const FrameSource& source, Backend& backend, int frames,
                    const AfterTimedFrame& after_frame = {});

/// The same, from the player's first.
Profile profile(const Player& player, Backend& backend, int frames,
                const AfterTimedFrame& after_frame = {});

}  // namespace ingot
