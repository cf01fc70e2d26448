// What each pass of a frame costs: times from plain runs, and counters from one instrumented
// replay.
//
//   const ProfileReport report = profile_frames([&](int index) { return make_frame(index); });
//   for (const PassProfile& pass : report.passes) use(pass.name, pass.ms, pass.counters);
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "passes/scenario/profile.hpp"
#include "reference/backends.hpp"
#include "reference/check/finding.hpp"
#include "reference/profile/counters.hpp"
#include "reference/profile/heat_map.hpp"

namespace ingot {

struct ProfileOptions {
  /// Which gives the times. The counters always come from the CPU.
  BackendOptions backend;
  /// At least two are run: one to compile in. By default the others are odd, for the median.
  int frames = 12;
  bool counts = true;
  bool heat_maps = false;
};

struct PassProfile {
  std::string name;
  /// The median of the frames after the first. Absent if the back end cannot time a pass.
  std::optional<double> ms;
  /// All zero for a pass that the counted frame does not have.
  Counters counters;
  /// Costliest first.
  std::vector<LineCost> lines;
  /// If they were asked for, and it shaded anything.
  std::optional<HeatMap> heat_map;
};

struct ProfileReport {
  std::string backend;
  /// Whether the passes were timed by a GPU API's driver, and not by the clock on the CPU.
  bool is_timed_by_driver = false;
  Profile times;
  /// The last that ran. Absent if nothing was counted.
  std::optional<int> counted_frame;
  /// Those of any frame after the first, in running order.
  std::vector<PassProfile> passes;
  /// The passes' sums, except that `target_bytes` has each of the frame's targets once.
  Counters totals;
  /// Of all passes, costliest first.
  std::vector<LineCost> lines;
  std::vector<Finding> waste;
  /// For a voxel scenario.
  PassLabels labels;
};

/// These throw InputError and BackendUnavailable.
ProfileReport profile_frames(const FrameSource& source, const ProfileOptions& options = {});
ProfileReport profile_scenario(const Player& player, const ProfileOptions& options = {});

/// The sum over a stage, a renderer of it, or a chunk pass of that, named in this order.
Counters counters_of_group(const ProfileReport& report, std::span<const std::string> path);

}  // namespace ingot
