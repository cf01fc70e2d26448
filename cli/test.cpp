#include <algorithm>
#include <chrono>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "cli/verdicts.hpp"
#include "passes/pack/text.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/golden/suite.hpp"

namespace ingot::cli {
namespace {

std::string describe_progress(const Progress& progress, std::size_t files) {
  return fmt::format("[{}/{}] {}: {} frame {} of {}", progress.file_index + 1, files,
                     progress.running->name(), progress.is_judging ? "judging" : "rendering",
                     progress.frame + 1, progress.frames);
}

/// A line every few seconds, so that a quick run has none and a log stays short.
class ProgressNotes {
 public:
  explicit ProgressNotes(std::size_t files) : files_(files) {}

  void operator()(const Progress& progress) {
    if (Clock::now() < due_) return;
    due_ = Clock::now() + interval;
    print_note(describe_progress(progress, files_));
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds interval{3};

  std::size_t files_;
  Clock::time_point due_ = Clock::now() + interval;
};

std::string scenario_text(const ScenarioResult& result) {
  std::string title = result.name();
  if (!result.game.empty()) title += fmt::format(" (game {})", result.game);
  if (result.gpu) title += " on " + printable(result.gpu->backend);
  std::vector<std::string> details = result.details();
  if (!std::ranges::all_of(result.goldens, &GoldenResult::passed)) {
    details.emplace_back("hint: look with --report NAME.html, and accept with ingot test --update");
  }
  return verdict_text(result.verdict(), title, details);
}

std::string orphans_text(const SuiteResult& suite) {
  std::string text;
  for (const std::filesystem::path& file : suite.orphans) {
    text += fmt::format("{} {}\n", suite.pruned ? "PRUNED" : "ORPHAN", printable(file.string()));
  }
  if (text.empty() || suite.pruned) return text;
  return text + "  hint: no scenario uses these; remove them with ingot test --prune\n";
}

class TestCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_list("PATH", "", "Scenario files, or folders to search (default: this one)",
                     paths_);
    options.add_flag("--update", "Write the goldens that are missing or different", update_);
    options.add_flag("--prune", "Remove the goldens that no scenario uses", prune_);
    options.add_list("--filter", "TEXT", "Run only paths that contain this; * and ? are wildcards",
                     filters_);
    options.add("--shard", "I/N", "Run part I of N, from 1",
                [this](const std::string& text, const SourceLocation& location) {
                  shard_ = Shard::parse(text, location);
                });
    reports_.add_option(options);
    options.add_flag("--list", "Only list the scenarios that would run", list_)
        .excludes({"--update", "--prune", "--report"});
    source_.add_game_options(options);
    source_.add_run_options(options);
    source_.add_running_options(options);
    source_.add_backend_options(options);
  }

  ExitStatus run() override {
    if (update_) source_.require_cpu_backend("goldens");
    if (paths_.empty()) paths_ = {"."};
    if (prune_ && !is_full_run()) {
      throw InputError({"--prune"}, "only a full run can tell which goldens are orphans")
          .with_hint(
              "name only folders, and leave out --filter, --shard, --size, --frames, --input "
              "and --load-state");
    }
    const FileList chosen = filter_scenarios(find_scenarios(paths_), filters_);
    const FileList files = shard_.take(chosen);
    if (list_) {
      print_result(json ? json_object({{"files", files_json(files)}}).text() : files_text(files));
      return ExitStatus::Fine;
    }
    Report::require_writable(reports_.paths);
    if (files.empty()) print_note("this shard is empty: there are fewer scenarios than shards");

    SuiteResult suite{.scenarios = run_suite(files, suite_options(files.size())),
                      .shard = shard_,
                      .scenario_files = chosen.size()};
    if (is_full_run()) deal_with_orphans(suite);
    if (!json) print_result(orphans_text(suite));
    return conclude(Report(suite), reports_, json);
  }

 private:
  SuiteOptions suite_options(std::size_t files) const {
    SuiteOptions options{
        .make_backend = [&] { return make_backend(source_.backend); },
        .judge = {.threads = source_.backend.threads},
        .mode = update_ ? GoldenMode::Update : GoldenMode::Check,
        .overrides = source_.overrides,
        .keeps_pictures = reports_.show_pictures(),
        .warn = print_warning,
        .on_progress = ProgressNotes(files),
        .on_result =
            [&](const ScenarioResult& result) {
              if (!json) print_result(scenario_text(result));
              if (result.error) print_note(result.error->what());
            },
    };
    if (is_gpu(source_.backend.kind)) {
      options.make_gpu = options.make_backend;
      options.make_backend = [&] { return make_backend({.threads = source_.backend.threads}); };
    }
    return options;
  }

  /// Only such a run learns the name of every golden that is in use.
  bool is_full_run() const {
    const ScenarioOverrides& overrides = source_.overrides;
    return filters_.empty() && shard_.count == 1 && !overrides.size && !overrides.frames &&
           !overrides.background && !overrides.state && std::ranges::all_of(paths_, is_folder);
  }

  void deal_with_orphans(SuiteResult& suite) const {
    Verdict worst = Verdict::Passed;
    std::vector<std::filesystem::path> used;
    for (const ScenarioResult& result : suite.scenarios) {
      worst = std::max(worst, result.verdict());
      used.insert(used.end(), result.inputs.begin(), result.inputs.end());
      for (const GoldenResult& golden : result.goldens) used.push_back(golden.file);
    }
    if (worst != Verdict::BadInput) suite.orphans = find_orphans(paths_, used);
    if (!prune_) return;
    // The orphans may be the very goldens that a renamed scenario is missing.
    if (worst != Verdict::Passed) {
      print_note("nothing was pruned, since not every scenario passed");
      return;
    }
    for (const std::filesystem::path& orphan : suite.orphans) std::filesystem::remove(orphan);
    suite.pruned = true;
  }

  Source source_;
  std::vector<std::filesystem::path> paths_;
  ReportFiles reports_;
  bool update_ = false;
  bool prune_ = false;
  bool list_ = false;
  std::vector<std::string> filters_;
  Shard shard_;
};

const Registration<TestCommand> test_registration{{
    .name = "test",
    .group = CommandGroup::Verify,
    .summary = "Check scenarios' goldens and expectations",
    .examples = "ingot test tests --update\n"
                "ingot test tests --report report.html\n"
                "ingot test tests --backend vulkan",
    .mismatch = "A golden is different or missing, an expectation fails, or a GPU is judged wrong",
}};

}  // namespace
}  // namespace ingot::cli
