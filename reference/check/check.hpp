// Loads, compiles and links all that a pack changes, with no scene (docs/check.md).
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/game_version.hpp"
#include "reference/check/finding.hpp"

namespace ingot {

struct CheckOptions {
  std::filesystem::path pack;
  /// A client jar or its folder, in place of the stand-in.
  std::optional<std::filesystem::path> base;
  /// If there are none, the one that a render would choose.
  std::vector<GameVersion> games;
  /// Also one release of each format that the pack claims.
  bool claimed_games = false;
  /// Leaves out items, models, atlases and fonts.
  bool shaders_only = false;
  /// 0 for one on each core.
  int threads = 0;
};

struct CheckResult {
  /// Oldest first.
  std::vector<std::string> games;
  /// Why, if one was chosen for the pack.
  std::string game_reason;
  /// These three count what several games or passes share only once.
  std::size_t effects = 0;
  std::size_t programs = 0;
  std::size_t stages = 0;
  /// Errors first, then by file and line. The same at any number of threads.
  std::vector<Finding> findings;

  [[nodiscard]] bool passed() const { return count_of(findings, Severity::Error) == 0; }
};

/// Throws InputError only if the pack or the base cannot be opened.
CheckResult check_pack(const CheckOptions& options);

}  // namespace ingot
