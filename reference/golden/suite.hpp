// Runs scenarios: checks or updates their goldens, checks their expectations, and judges a GPU.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "passes/backend.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/scenario.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/scenario_result.hpp"
#include "reference/golden/suite_files.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {

struct Progress {
  /// Among the files of the suite, from 0.
  std::size_t file_index = 0;
  const ScenarioResult* running = nullptr;
  int frame = 0;
  int frames = 0;
  bool is_judging = false;
};

struct SuiteOptions {
  /// Renders the goldens. Called for each scenario, so that memory does not grow with the suite.
  std::function<std::unique_ptr<Backend>()> make_backend;
  /// If set, what it makes is judged on each scenario as well.
  std::function<std::unique_ptr<Backend>()> make_gpu;
  JudgeOptions judge;
  GoldenMode mode = GoldenMode::Check;
  ScenarioOverrides overrides;
  /// Whether results have exhibits.
  bool keeps_pictures = false;
  WarningSink warn = ignore_warning;
  /// Called for each frame.
  std::function<void(const Progress&)> on_progress = [](const Progress& /*progress*/) {};
  /// Called as each scenario ends, at each of its sizes.
  std::function<void(const ScenarioResult&)> on_result = [](const ScenarioResult& /*result*/) {};
};

/// Carries on past a scenario that fails or is bad input. Throws BackendUnavailable.
///
/// Several scenarios may run at once, so `make_backend` must be thread-safe. The other callbacks
/// are called one at a time, and warnings and results come in the files' order.
std::vector<ScenarioResult> run_suite(std::span<const std::filesystem::path> scenario_files,
                                      const SuiteOptions& options);

}  // namespace ingot
