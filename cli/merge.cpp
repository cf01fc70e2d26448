#include <span>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/verdicts.hpp"
#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

std::string failures_text(std::span<const ReportRow> rows) {
  std::string text;
  for (const ReportRow& row : rows) {
    if (row.verdict == Verdict::Passed) continue;
    text += verdict_text(row.verdict,
                         printable(row.name + (row.backend.empty() ? "" : " on ") + row.backend),
                         row.details);
  }
  return text;
}

class MergeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_list("REPORT", "", "JSON or HTML reports, such as one of each shard", paths_)
        .required();
    reports_.add_option(options);
  }

  ExitStatus run() override {
    const Report report = Report::merge(paths_);
    if (!json) print_result(failures_text(report.rows()));
    return conclude(report, reports_, json);
  }

 private:
  std::vector<std::filesystem::path> paths_;
  ReportFiles reports_;
};

const Registration<MergeCommand> merge_registration{{
    .name = "merge",
    .group = CommandGroup::Verify,
    .summary = "Join the reports of several runs",
    .examples = "ingot merge shard-1.json shard-2.json --report all.html",
    .mismatch = "A scenario failed",
}};

}  // namespace
}  // namespace ingot::cli
