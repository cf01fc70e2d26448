// What lasts from one frame to the next, taken out of any back end and put into any other.
//
//   const SavedTargets memory = save_targets(*backend, frame);  // Just after running `frame`.
//   restore_targets(*other, memory);                            // Then run the next frame there.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/frame.hpp"
#include "passes/pack/warning.hpp"
#include "raster/numerics.hpp"

namespace ingot {

/// By their names in the frame.
using SavedTargets = std::map<std::string, Texture>;

/// The persistent targets of `frame`, which must be the last that the back end ran.
SavedTargets save_targets(Backend& backend, const Frame& frame);

/// The back end forgets every other target.
void restore_targets(Backend& backend, const SavedTargets& targets);

/// Where a scenario stands as one frame ends. Its events give all but the targets again, so the
/// rest is only there to tell whether a run that resumes is the one that stopped.
struct SavedState {
  /// The last that ran.
  int frame = 0;
  std::string game;
  int numerics = numerics_version;
  /// The age of the world in that frame.
  double ticks = 0;
  std::set<std::string, std::less<>> keys;
  /// The names of the effects' passes, which identify the chain.
  std::vector<std::string> passes;
  SavedTargets targets;
  /// Where it was read from, for messages.
  std::filesystem::path file;
};

/// Throws InputError unless `saved` has the passes and the kinds of target that `here` has, and
/// warns of whatever else would keep the run from going on as it would have.
void require_same_run(const SavedState& saved, const SavedState& here, const WarningSink& warn);

/// The first thing in which `actual` differs, if it does.
std::optional<std::string> find_difference(const SavedState& saved, const SavedState& actual);

}  // namespace ingot
