#include "reference/golden/suite.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "passes/pack/effects.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/player.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/gpu_result.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/pass_outputs.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Keeps two goldens from sharing a file, on any system.
class GoldenNames {
 public:
  void claim_all(const Scenario& scenario) {
    for (const Shot& golden : scenario.goldens) {
      claim(scenario, golden, golden_path(scenario, golden));
    }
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

/// One scenario at one size.
struct Job {
  std::size_t file_index = 0;
  /// Absent if the result has an error already.
  std::optional<Scenario> scenario;
  ScenarioResult result;
  /// They wait until the jobs before this one have been reported.
  std::vector<Warning> warnings;

  WarningSink sink() {
    return [this](const Warning& warning) { warnings.push_back(warning); };
  }
};

/// Reads each file only when its turn comes, since an update may write what a later one loads.
class JobSource {
 public:
  JobSource(std::span<const fs::path> files, const ScenarioOverrides& overrides)
      : files_(files), overrides_(overrides) {}

  /// Null after the last.
  std::shared_ptr<Job> next() {
    if (ready_.empty() && next_file_ < files_.size()) read_file(next_file_++);
    if (ready_.empty()) return nullptr;
    auto job = std::make_shared<Job>(std::move(ready_.front()));
    ready_.pop_front();
    if (job->scenario) claim_goldens(*job);
    return job;
  }

 private:
  void read_file(std::size_t index) {
    Job job{.file_index = index, .result = {.file = files_[index]}};
    try {
      job.scenario = load_scenario(files_[index], overrides_, job.sink());
    } catch (const InputError& error) {
      job.result.error = error;
    }
    if (!job.scenario || job.scenario->sizes.empty()) {
      ready_.push_back(std::move(job));
      return;
    }
    for (const ScreenSize size : job.scenario->sizes) {
      job.scenario->size = job.result.size = size;
      ready_.push_back(job);
      job.warnings.clear();
    }
  }

  void claim_goldens(Job& job) {
    const Scenario& scenario = *job.scenario;
    if (scenario.background) job.result.inputs.push_back(*scenario.background);
    if (scenario.loaded_state) job.result.inputs.push_back(scenario.loaded_state->file);
    try {
      names_.claim_all(scenario);
    } catch (const InputError& error) {
      job.result.error = error;
      job.scenario.reset();
    }
  }

  std::span<const fs::path> files_;
  const ScenarioOverrides& overrides_;
  std::size_t next_file_ = 0;
  std::deque<Job> ready_;
  GoldenNames names_;
};

class JobRun {
 public:
  /// `callbacks` is held during each call of the options' `on_progress`.
  JobRun(const SuiteOptions& options, std::mutex& callbacks)
      : options_(options), callbacks_(callbacks) {}

  void run(Job& job) {
    const auto start = std::chrono::steady_clock::now();
    const Scenario& scenario = *job.scenario;
    ScenarioResult& result = job.result;
    progress_ = {.file_index = job.file_index, .running = &result, .frames = scenario.frames};
    try {
      const Player player(scenario, [warn = job.sink()](const Warning& warning) {
        if (warning.code == missing_texture_code) {
          throw InputError(warning.location, "{}", warning.message)
              .with_hint("add the file, since a golden must not show a placeholder");
        }
        warn(warning);
      });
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
  }

 private:
  void report_progress(int frame, bool is_judging) {
    progress_.frame = frame;
    progress_.is_judging = is_judging;
    const std::scoped_lock lock(callbacks_);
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

    // A check writes nothing, and removes nothing that a killed update left.
    StagedFiles updates = options_.mode == GoldenMode::Update
                              ? StagedFiles(Durability::Synced, scenario.source.parent_path())
                              : StagedFiles(Durability::Synced);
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
  std::mutex& callbacks_;
  Gallery gallery_;
  Progress progress_;
};

/// An update goes file by file, and a GPU runs one scenario at a time anyway.
std::size_t most_jobs_at_once(const SuiteOptions& options, int threads) {
  // Each has its own targets and world in memory.
  constexpr int most_jobs = 8;
  if (options.mode == GoldenMode::Update || options.make_gpu) return 1;
  return std::min(2 * threads - 1, most_jobs);
}

}  // namespace

std::vector<ScenarioResult> run_suite(std::span<const fs::path> scenario_files,
                                      const SuiteOptions& options) {
  JobSource source(scenario_files, options.overrides);
  std::mutex callbacks;
  Gallery gallery;
  std::vector<ScenarioResult> results;

  using SharedJob = std::shared_ptr<Job>;
  const auto take = [&](tbb::flow_control& control) {
    SharedJob job = source.next();
    if (!job) control.stop();
    return job;
  };
  const auto run = [&](SharedJob job) {
    // Or a thread that waits for this job's tasks could begin another job, and hold this one up.
    tbb::this_task_arena::isolate([&] {
      if (job->scenario) JobRun(options, callbacks).run(*job);
    });
    return job;
  };
  const auto report = [&](const SharedJob& job) {
    for (Exhibit& exhibit : job->result.exhibits) gallery.admit(exhibit);
    const std::scoped_lock lock(callbacks);
    std::ranges::for_each(job->warnings, options.warn);
    options.on_result(results.emplace_back(std::move(job->result)));
  };

  const int cores = tbb::this_task_arena::max_concurrency();
  const int threads =
      options.overrides.threads > 0 ? std::min(options.overrides.threads, cores) : cores;
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(
        most_jobs_at_once(options, threads),
        tbb::make_filter<void, SharedJob>(tbb::filter_mode::serial_in_order, take) &
            tbb::make_filter<SharedJob, SharedJob>(tbb::filter_mode::parallel, run) &
            tbb::make_filter<SharedJob, void>(tbb::filter_mode::serial_in_order, report));
  });
  return results;
}

}  // namespace ingot
