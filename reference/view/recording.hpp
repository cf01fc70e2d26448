// What was played, as a scenario with goldens.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "reference/view/live_run.hpp"

namespace ingot::view {

class Recording {
 public:
  /// Throws InputError now, and not after the game, if the file is there or cannot be written.
  Recording(std::filesystem::path file, const LiveRun& run);

  /// Makes a golden of what the run shows.
  void add_golden(const LiveRun& run);

  /// Adds goldens of the last frame, writes them and the scenario, and lists the files. Goldens are
  /// the images that were played, unless the run has read its files again: then the back end
  /// replays it with those. Throws InputError, after writing the scenario if it can.
  std::vector<std::filesystem::path> save(const LiveRun& run, Backend& backend);

 private:
  [[nodiscard]] JsonValue scenario_of(const LiveRun& run) const;

  std::filesystem::path file_;
  /// By frame and target.
  std::map<std::pair<int, std::string>, Texture> goldens_;
};

}  // namespace ingot::view
