#include "cli/checks.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

#include "cli/console.hpp"
#include "cli/json_reports.hpp"
#include "cli/source.hpp"
#include "cli/text_reports.hpp"
#include "passes/pack/text.hpp"
#include "reference/golden/capture_names.hpp"
#include "reference/golden/diff.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/staged_files.hpp"
#include "reference/golden/suite.hpp"
#include "reference/report/report.hpp"

namespace ingot::cli {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

JudgeOptions judge_options(const Arguments& arguments) {
  return {.threads = arguments.backend.threads, .limits = arguments.backend.limits};
}

bool wants_pictures(const Arguments& arguments) {
  return std::ranges::any_of(arguments.reports, Report::shows_pictures);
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

SuiteOptions suite_options(const Arguments& arguments, std::size_t files) {
  SuiteOptions options{
      .make_backend = [&] { return make_backend(arguments.backend); },
      .judge = judge_options(arguments),
      .mode = arguments.update ? GoldenMode::Update : GoldenMode::Check,
      .overrides = arguments.overrides,
      .keeps_pictures = wants_pictures(arguments),
      .warn = print_warning,
      .on_progress = ProgressNotes(files),
      .on_result =
          [&](const ScenarioResult& result) {
            if (!arguments.json) print_result(scenario_text(result));
            if (result.error) print_note(result.error->what());
          },
  };
  if (is_gpu(arguments.backend.kind)) {
    options.make_gpu = options.make_backend;
    options.make_backend = [&] {
      return make_backend(
          {.threads = arguments.backend.threads, .limits = arguments.backend.limits});
    };
  }
  return options;
}

/// Only such a run learns the name of every golden that is in use.
bool is_full_run(const Arguments& arguments) {
  const ScenarioOverrides& overrides = arguments.overrides;
  return arguments.filters.empty() && arguments.shard.count == 1 && !overrides.size &&
         !overrides.frames && !overrides.background && !overrides.state &&
         std::ranges::all_of(arguments.paths, is_folder);
}

void deal_with_orphans(const Arguments& arguments, SuiteResult& suite) {
  Verdict worst = Verdict::Passed;
  std::vector<fs::path> used;
  for (const ScenarioResult& result : suite.scenarios) {
    worst = std::max(worst, result.verdict());
    used.insert(used.end(), result.inputs.begin(), result.inputs.end());
    for (const GoldenResult& golden : result.goldens) used.push_back(golden.file);
  }
  if (worst != Verdict::BadInput) suite.orphans = find_orphans(arguments.paths, used);
  if (!arguments.prune) return;
  // The orphans may be the very goldens that a renamed scenario is missing.
  if (worst != Verdict::Passed) {
    print_note("nothing was pruned, since not every scenario passed");
    return;
  }
  for (const fs::path& orphan : suite.orphans) fs::remove(orphan);
  suite.pruned = true;
}

void write_reports(const Report& report, const Arguments& arguments) {
  report.write(arguments.reports);
  for (const fs::path& file : arguments.reports) print_note(describe_files({file}));
}

ExitStatus conclude(const Report& report, const Arguments& arguments) {
  print_result(arguments.json ? report.json() : suite_summary_text(report.rows()));
  write_reports(report, arguments);
  Verdict worst = Verdict::Passed;
  for (const ReportRow& row : report.rows()) worst = std::max(worst, row.verdict);
  if (worst == Verdict::BadInput) return ExitStatus::BadInput;
  return worst == Verdict::Failed ? ExitStatus::Mismatch : ExitStatus::Fine;
}

bool is_source(const fs::path& path) {
  if (!is_folder(path)) {
    return has_scenario_extension(path) || to_lower_ascii(path.extension().string()) == ".zip";
  }
  return fs::exists(path / "pack.mcmeta") || fs::exists(path / "assets") || images_in(path).empty();
}

std::vector<CaptureResult> judge_against_source(const Arguments& arguments,
                                                const DiffOptions& options) {
  if (arguments.tolerance || arguments.mask) {
    throw InputError({printable(arguments.source.string())},
                     "a scenario is judged by its envelope, with no tolerance or mask")
        .with_hint("to use those, write its picture with ingot render and compare the two files");
  }
  const Player player = open_source(arguments);
  if (is_folder(arguments.actual)) return diff_captures(player, arguments.actual, options);
  return {diff_capture(player, arguments.target, arguments.actual, options)};
}

std::vector<CaptureResult> compare_with_images(const Arguments& arguments, DiffOptions options) {
  options.tolerance = arguments.tolerance.value_or(Tolerance{});
  if (arguments.mask) options.tolerance.mask = read_image(*arguments.mask).texture;
  if (is_folder(arguments.source) && is_folder(arguments.actual)) {
    return diff_image_folders(arguments.source, arguments.actual, options);
  }
  return {diff_images(arguments.source, arguments.actual, options)};
}

void require_safe_diff_image(const Arguments& arguments) {
  if (is_folder(arguments.actual)) {
    throw InputError({"--output"}, "one picture cannot show a folder of captures")
        .with_hint("use --report NAME.html");
  }
  require_distinct(arguments.output, arguments.source, "what is expected");
  require_distinct(arguments.output, arguments.actual, "the capture");
  if (arguments.mask) require_distinct(arguments.output, *arguments.mask, "the mask");
  StagedFiles(Durability::Cached).require_writable(arguments.output);
}

void write_diff_image(const fs::path& file, const TargetJudgement& pixels) {
  if (pixels.verdicts.empty()) {
    print_note("no diff image was written, since the sizes differ");
    return;
  }
  StagedFiles staged(Durability::Cached);
  staged.add(file, encode_image(pixels.verdict_picture(), file));
  staged.commit();
  print_note(describe_files({file}));
}

}  // namespace

ExitStatus run_test(const Arguments& arguments) {
  if (arguments.prune && !is_full_run(arguments)) {
    throw InputError({"--prune"}, "only a full run can tell which goldens are orphans")
        .with_hint(
            "name only folders, and leave out --filter, --shard, --size, --frames, --input "
            "and --load-state");
  }
  const FileList chosen = filter_scenarios(find_scenarios(arguments.paths), arguments.filters);
  const FileList files = arguments.shard.take(chosen);
  if (arguments.list) {
    print_result(arguments.json ? files_json(files) : files_text(files));
    return ExitStatus::Fine;
  }
  Report::require_writable(arguments.reports);
  if (files.empty()) print_note("this shard is empty: there are fewer scenarios than shards");

  SuiteResult suite{.scenarios = run_suite(files, suite_options(arguments, files.size())),
                    .shard = arguments.shard,
                    .scenario_files = chosen.size()};
  if (is_full_run(arguments)) deal_with_orphans(arguments, suite);
  if (!arguments.json) print_result(orphans_text(suite));
  return conclude(Report(suite), arguments);
}

ExitStatus run_merge(const Arguments& arguments) {
  const Report report = Report::merge(arguments.paths);
  if (!arguments.json) print_result(failures_text(report.rows()));
  return conclude(report, arguments);
}

ExitStatus run_diff(const Arguments& arguments) {
  if (!arguments.output.empty()) require_safe_diff_image(arguments);
  Report::require_writable(arguments.reports);
  ScenarioResult result{.file = arguments.source};
  Gallery gallery;
  const DiffOptions options{
      .judge = judge_options(arguments),
      .warn = print_warning,
      .on_pictures = [&](const CaptureResult& capture, const TargetJudgement& pictures) {
        if (!arguments.output.empty()) write_diff_image(arguments.output, pictures);
        if (wants_pictures(arguments))
          result.exhibits.push_back(exhibit_of(capture, pictures, gallery));
      }};
  const std::vector<CaptureResult> captures = is_source(arguments.source)
                                                  ? judge_against_source(arguments, options)
                                                  : compare_with_images(arguments, options);
  if (is_folder(arguments.actual)) {
    print_result(arguments.json ? captures_json(captures) : captures_text(captures));
  } else {
    print_result(arguments.json ? capture_json(captures.front()) : capture_text(captures.front()));
  }
  for (const CaptureResult& capture : captures) {
    if (capture.passed) continue;
    result.violations.push_back(printable(capture.file.string()) + ": " + capture.description());
  }
  write_reports(Report(SuiteResult{.scenarios = {result}}), arguments);
  return result.violations.empty() ? ExitStatus::Fine : ExitStatus::Mismatch;
}

}  // namespace ingot::cli
