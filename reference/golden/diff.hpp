// Holds captures in files to an image, or to a scenario and its envelope (docs/export.md).
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "passes/pack/warning.hpp"
#include "passes/scenario/player.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/exhibit.hpp"
#include "reference/golden/scenario_result.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {

struct CaptureResult {
  std::filesystem::path file;
  /// Empty unless it was taken just after a pass.
  std::string pass;
  bool passed = false;
  /// Whether it was held to a scenario's envelope.
  bool judged = false;
  std::int64_t wrong_pixels = 0;
  std::string message;
  /// As `likely_cause` gives it.
  std::string cause;
  /// It has no verdicts if the sizes differ.
  TargetJudgement pixels;
};

/// Each of these throws InputError for a file that cannot be read.
CaptureResult diff_images(const std::filesystem::path& expected,
                          const std::filesystem::path& actual, const Tolerance& tolerance,
                          const WarningSink& warn = ignore_warning);

/// A capture of `target` as the last frame leaves it.
CaptureResult diff_capture(const Player& player, const std::string& target,
                           const std::filesystem::path& file, const JudgeOptions& options = {},
                           const WarningSink& warn = ignore_warning);

/// Every PNG and EXR in the folder, in running order. Each is named TARGET, PASS.TARGET or
/// TARGET.FRAME, the last two after any prefix. Throws InputError for another name, or for none.
std::vector<CaptureResult> diff_folder(const Player& player, const std::filesystem::path& folder,
                                       const JudgeOptions& options = {},
                                       const WarningSink& warn = ignore_warning);

/// The captures as a report takes them, under the name of what was `expected`.
ScenarioResult as_scenario_result(const std::filesystem::path& expected,
                                  const std::vector<CaptureResult>& captures);

}  // namespace ingot
