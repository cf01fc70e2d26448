// Finds scenarios, and checks or updates their goldens and checks their expectations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/scenario.hpp"
#include "raster/support/error.hpp"
#include "reference/golden/golden.hpp"

namespace ingot {

/// From best to worst.
enum class Verdict : std::uint8_t { Passed, Failed, BadInput };

struct ScenarioResult {
  std::filesystem::path file;
  /// The release that it ran on. Empty if it did not get that far.
  std::string game;
  std::vector<GoldenResult> goldens;
  /// A message for each expectation that does not hold, with its file and line.
  std::vector<std::string> violations;
  /// What stopped it. Its goldens are then as they were.
  std::optional<InputError> error;

  [[nodiscard]] Verdict verdict() const;
};

struct SuiteOptions {
  /// Called for each scenario, so that memory does not grow with the suite.
  std::function<std::unique_ptr<Backend>()> make_backend;
  GoldenMode mode = GoldenMode::Check;
  ScenarioOverrides overrides;
  WarningSink warn = ignore_warning;
  /// Called as each scenario ends.
  std::function<void(const ScenarioResult&)> on_result = [](const ScenarioResult& /*result*/) {};
};

/// The files among `paths` and the JSON files under its folders, outside packs. Each comes once.
/// Throws InputError for a path that gives none.
std::vector<std::filesystem::path> find_scenarios(std::span<const std::filesystem::path> paths);

/// Beside the scenario: for "lake.json", such as "lake.main.59.png". Floats and depth are .exr.
std::filesystem::path golden_path(const Scenario& scenario, const Shot& golden,
                                  Format format = Format::Rgba8);

/// Carries on past a scenario that fails or is bad input.
std::vector<ScenarioResult> run_suite(std::span<const std::filesystem::path> scenario_files,
                                      const SuiteOptions& options);

std::size_t count_verdict(std::span<const ScenarioResult> results, Verdict verdict);

}  // namespace ingot
