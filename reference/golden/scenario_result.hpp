// What became of one scenario at one size, as plain values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "passes/scenario/screen_size.hpp"
#include "raster/support/error.hpp"
#include "reference/golden/exhibit.hpp"
#include "reference/golden/golden.hpp"
#include "reference/judge/judgement.hpp"

namespace ingot {

/// From best to worst.
enum class Verdict : std::uint8_t { Passed, Failed, BadInput };

/// What the judge made of one target of one pass.
struct PassVerdict {
  int frame = 0;
  /// Otherwise it is from the run end to end.
  bool is_isolated = false;
  std::string pass;
  std::string target;
  bool passed = true;
  VerdictCounts counts;
  std::string message;
};

/// A `Judgement` without its images.
struct GpuResult {
  std::string backend;
  std::vector<PassVerdict> passes;
  /// The first pass that diverges.
  std::optional<PassVerdict> blame;
  /// The totals, and how far the last frame has drifted, which fails nothing.
  std::vector<std::string> notes;
};

struct ScenarioResult {
  std::filesystem::path file;
  /// Set if the scenario has a list of sizes.
  std::optional<ScreenSize> size;
  /// The release that it ran on. Empty if it did not get that far.
  std::string game;
  std::vector<GoldenResult> goldens;
  /// A message for each expectation that does not hold, with its file and line.
  std::vector<std::string> violations;
  std::optional<GpuResult> gpu;
  /// What stopped it. Its goldens are then as they were.
  std::optional<InputError> error;
  double seconds = 0;
  /// Its background and the state that it loads, which may be named like goldens.
  std::vector<std::filesystem::path> inputs;
  /// Empty unless pictures were asked for.
  std::vector<Exhibit> exhibits;

  [[nodiscard]] Verdict verdict() const;
  /// Its path as valid UTF-8, and its size if it has several.
  [[nodiscard]] std::string name() const;
  /// A line for each thing worth saying, apart from the error.
  [[nodiscard]] std::vector<std::string> details() const;
};

}  // namespace ingot
