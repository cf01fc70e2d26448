// Tries every pack under a folder: checks it, renders it, and judges a GPU back end on it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/scenario.hpp"
#include "reference/check/check.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {

struct PackRoot {
  std::filesystem::path path;
  /// Its path under the corpus.
  std::string name;
  /// What the names of its outputs start with. No two roots have the same.
  std::string file_stem;
};

/// Each folder with a pack.mcmeta and each zip, at any depth, but for data packs and the zips
/// beside a pack.mcmeta, which are its releases. Sorted. Links to
/// folders are followed only if they are packs. Throws InputError if there are none.
std::vector<PackRoot> find_pack_roots(const std::filesystem::path& folder);

struct CorpusOptions {
  /// Takes STEM.png, STEM.txt with the findings, STEM.gpu.png, and STEM.wrong.png for the verdicts
  /// of a pass that fails. Must exist.
  std::filesystem::path output;
  ScenarioOverrides overrides;
  JudgeOptions judge;
  std::function<std::unique_ptr<Backend>()> make_cpu;
  /// If there is none, nothing is diffed.
  std::function<std::unique_ptr<Backend>()> make_gpu;
};

enum class StepOutcome : std::uint8_t { Skipped, Passed, Failed };

struct PackTrial {
  PackRoot root;
  CheckResult findings;
  StepOutcome check = StepOutcome::Skipped;
  StepOutcome render = StepOutcome::Skipped;
  StepOutcome diff = StepOutcome::Skipped;
  /// A line for each step that failed.
  std::vector<std::string> causes;

  std::vector<std::string> effects;
  std::size_t passes = 0;
  /// The largest of any pass.
  double unconstrained_share = 0;
  /// Those with more than the judge's limit.
  struct LoosePass {
    std::string name;
    double unconstrained_share = 0;
    /// Otherwise it rests on undefined behaviour.
    bool is_stochastic = false;
  };
  std::vector<LoosePass> loose_passes;

  [[nodiscard]] bool passed() const { return causes.empty(); }
};

/// Whatever goes wrong with the pack is in the result. Throws InputError only for an output that
/// cannot be written.
/// Before each step, `in_case_of_crash` gets the result that stands if the process dies in it.
PackTrial try_pack(const PackRoot& root, const CorpusOptions& options,
                   const std::function<void(const PackTrial&)>& in_case_of_crash = {});

}  // namespace ingot
