// Holds captures in files to images, or to a scenario and its envelope (docs/export.md). Each
// function throws InputError for a file that cannot be read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "passes/pack/warning.hpp"
#include "passes/scenario/player.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/exhibit.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {

struct CaptureResult {
  std::filesystem::path file;
  /// Empty unless it was taken just after a pass.
  std::string pass;
  bool passed = false;
  /// Whether it was held to a scenario, and not to an image.
  bool judged = false;
  /// If its size differs, every pixel is wrong.
  VerdictCounts counts;
  std::string message;
  /// As `likely_cause` gives it.
  std::string cause;

  /// The message, and the cause if there is one.
  [[nodiscard]] std::string description() const;
};

struct DiffOptions {
  /// Between images.
  Tolerance tolerance;
  /// For a scenario.
  JudgeOptions judge;
  WarningSink warn = ignore_warning;
  /// Sees the pictures, which results do not keep. They have no verdicts if the sizes differ.
  std::function<void(const CaptureResult&, const TargetJudgement&)> on_pictures =
      [](const CaptureResult& /*capture*/, const TargetJudgement& /*pictures*/) {};
};

CaptureResult diff_images(const std::filesystem::path& expected,
                          const std::filesystem::path& actual, const DiffOptions& options = {});

/// Pairs the images of two folders by name, whatever their extensions. A missing capture fails, and
/// one that nothing expects is an error.
std::vector<CaptureResult> diff_image_folders(const std::filesystem::path& expected,
                                              const std::filesystem::path& actual,
                                              const DiffOptions& options = {});

/// A capture of `target` as the last frame leaves it.
CaptureResult diff_capture(const Player& player, const std::string& target,
                           const std::filesystem::path& file, const DiffOptions& options = {});

/// In running order, as `find_captures` gives them.
std::vector<CaptureResult> diff_captures(const Player& player, const std::filesystem::path& folder,
                                         const DiffOptions& options = {});

Exhibit exhibit_of(const CaptureResult& capture, const TargetJudgement& pictures, Gallery& gallery);

}  // namespace ingot
