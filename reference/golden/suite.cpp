#include "reference/golden/suite.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "passes/pack/text.hpp"
#include "passes/scenario/player.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/gpu_result.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/render_files.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Keeps two goldens from sharing a file, on any system.
class GoldenNames {
 public:
  void claim_all(const Scenario& scenario) {
    for (const Shot& golden : scenario.goldens)
      claim(scenario, golden, golden_path(scenario, golden));
    for (const Shot& state : scenario.states) {
      claim(scenario, state, state_path(scenario, state.frame.value_or(scenario.frames - 1)));
    }
  }

 private:
  void claim(const Scenario& scenario, const Shot& shot, const fs::path& file) {
    const std::string name = printable(file.filename().string());
    const auto [owner, is_new] = owners_.emplace(portable_identity(file), shot.location);
    if (!is_new) {
      throw InputError(shot.location, "the golden '{}' is taken by another, in {}", name,
                       owner->second.file)
          .with_hint("remove or rename one; names that differ only in case count as the same");
    }
    if (scenario.background && portable_identity(*scenario.background) == owner->first) {
      throw InputError(shot.location, "the golden '{}' is also the background", name)
          .with_hint("rename the background");
    }
  }

  std::map<std::string, SourceLocation> owners_;
};

std::optional<Texture> read_if_whole(const fs::path& file) {
  try {
    return read_image(file).texture;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class SuiteRun {
 public:
  explicit SuiteRun(const SuiteOptions& options) : options_(options) {}

  void run_file(const fs::path& file, std::size_t index) {
    progress_.file_index = index;
    std::optional<Scenario> scenario;
    try {
      scenario = load_scenario(file, options_.overrides, options_.warn);
    } catch (const InputError& error) {
      options_.on_result(results.emplace_back(ScenarioResult{.file = file, .error = error}));
      return;
    }
    if (scenario->sizes.empty()) run_and_record(*scenario, {.file = file});
    for (const ScreenSize size : scenario->sizes) {
      scenario->size = size;
      run_and_record(*scenario, {.file = file, .size = size});
    }
  }

  std::vector<ScenarioResult> results;

 private:
  void run_and_record(const Scenario& scenario, ScenarioResult result) {
    const auto start = std::chrono::steady_clock::now();
    progress_.running = &result;
    progress_.frames = scenario.frames;
    if (scenario.background) result.inputs.push_back(*scenario.background);
    if (scenario.loaded_state) result.inputs.push_back(scenario.loaded_state->file);
    try {
      names_.claim_all(scenario);
      const Player player(scenario, options_.warn);
      if (!scenario.voxel) result.game = player.packs().game().name;
      // First, so that a missing driver wastes no time.
      const std::unique_ptr<Backend> gpu = options_.make_gpu ? options_.make_gpu() : nullptr;
      check_on_cpu(player, result);
      if (gpu) judge(player, *gpu, result);
    } catch (const InputError& error) {
      result.error = error;
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    options_.on_result(results.emplace_back(std::move(result)));
  }

  void report_progress(int frame, bool is_judging) {
    progress_.frame = frame;
    progress_.is_judging = is_judging;
    options_.on_progress(progress_);
  }

  void check_on_cpu(const Player& player, ScenarioResult& result) {
    const Scenario& scenario = player.scenario();
    std::vector<Shot> shots = scenario.goldens;
    for (const Expectation& expectation : scenario.expectations) shots.push_back(expectation.shot);
    std::set<int> state_frames;
    for (const Shot& state : scenario.states) state_frames.insert(player.frame_of(state));
    if (shots.empty() && state_frames.empty()) {
      throw InputError({printable(result.file.string())}, "this scenario checks nothing")
          .with_hint("add to 'goldens' or 'expect', or remove 'goldens' to check the last frame");
    }

    StagedFiles updates(Durability::Synced);
    if (options_.mode == GoldenMode::Update && !scenario.goldens.empty()) {
      updates.require_writable(golden_path(scenario, scenario.goldens.front()));
    }
    std::vector<GoldenResult> goldens(scenario.goldens.size());
    std::optional<int> first_bad_frame;
    const auto check_shot = [&](std::size_t index, const Texture& image) {
      const Shot& shot = shots[index];
      bool passed = false;
      if (index < scenario.goldens.size()) {
        goldens[index] = check_golden(image, golden_path(scenario, shot, image.format()),
                                      options_.mode, updates);
        if (options_.keeps_pictures) result.exhibits.push_back(exhibit_of(goldens[index], image));
        passed = goldens[index].status != GoldenStatus::Different;
      } else {
        passed = check_expectation(player, scenario.expectations[index - scenario.goldens.size()],
                                   image, result);
      }
      if (!passed && !first_bad_frame) first_bad_frame = player.frame_of(shot);
    };
    const std::unique_ptr<Backend> backend = options_.make_backend();
    player.play(*backend, shots, check_shot, [&](int frame) {
      report_progress(frame, false);
      if (!state_frames.contains(frame)) return;
      goldens.push_back(check_golden(player.state_after(frame, *backend),
                                     state_path(scenario, frame), options_.mode, updates));
    });
    if (options_.keeps_pictures && first_bad_frame) {
      exhibit_passes(player, *backend, *first_bad_frame, result);
    }
    updates.commit();
    result.goldens = std::move(goldens);
  }

  static bool check_expectation(const Player& player, const Expectation& expectation,
                                const Texture& image, ScenarioResult& result) {
    const std::optional<std::string> violation = find_violation(expectation, image);
    if (!violation) return true;
    const Shot& shot = expectation.shot;
    result.violations.push_back(fmt::format("{}:{}: in frame {}, {}", shot.location.file,
                                            shot.location.line, player.frame_of(shot), *violation));
    return false;
  }

  /// Before an update is committed, while the file is still the old golden.
  Exhibit exhibit_of(const GoldenResult& golden, const Texture& image) {
    const Exhibit label{.group = "Goldens",
                        .title = printable(golden.file.filename().string()),
                        .message = golden.message,
                        .failed = !golden.passed()};
    if (golden.status == GoldenStatus::Equal) {
      return gallery_.illustrate(label, nullptr, image, Prominence::Aside);
    }
    const std::optional<Texture> old = read_if_whole(golden.file);
    if (!old) return gallery_.illustrate(label, nullptr, image, Prominence::Evidence);
    const Comparison comparison = compare_pictures(*old, image);
    return comparison.pixels ? gallery_.illustrate(label, *comparison.pixels, Prominence::Evidence)
                             : gallery_.illustrate(label, &*old, image, Prominence::Evidence);
  }

  void exhibit_passes(const Player& player, Backend& backend, int index, ScenarioResult& result) {
    run_up_to(player, backend, index);
    const Frame frame = player.frame(index);
    read_every_pass(frame, backend, [&](std::size_t pass, TargetId id, const Texture& image) {
      result.exhibits.push_back(gallery_.illustrate(
          {.group = fmt::format("Frame {}, each pass", index),
           .title = fmt::format("{}: {}", frame.passes[pass].name, frame.target(id).name)},
          nullptr, image, Prominence::Context));
    });
  }

  void judge(const Player& player, Backend& gpu, ScenarioResult& result) {
    FrameSequence sequence = sequence_of(player);
    sequence.frame = [this, make_frame = sequence.frame](int index) {
      report_progress(index, true);
      return make_frame(index);
    };
    const Judgement judgement = judge_backend(sequence, gpu, options_.judge);
    result.gpu = summarise(judgement);
    if (!options_.keeps_pictures) return;
    std::ranges::move(exhibits_of(judgement, gallery_), std::back_inserter(result.exhibits));
  }

  const SuiteOptions& options_;
  GoldenNames names_;
  Gallery gallery_;
  Progress progress_;
};

}  // namespace

std::vector<ScenarioResult> run_suite(std::span<const fs::path> scenario_files,
                                      const SuiteOptions& options) {
  SuiteRun run(options);
  for (std::size_t i = 0; i < scenario_files.size(); ++i) run.run_file(scenario_files[i], i);
  return std::move(run.results);
}

}  // namespace ingot
