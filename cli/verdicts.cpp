#include "cli/verdicts.hpp"

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

std::string suite_summary_text(std::span<const ReportRow> rows) {
  const auto passed = std::ranges::count(rows, Verdict::Passed, &ReportRow::verdict);
  return fmt::format("{} passed, {} failed\n", passed, std::ssize(rows) - passed);
}

}  // namespace

void ReportFiles::add_option(Options& options) {
  options.add_list("--report", "FILE",
                   "Write a report: .html, .json, or .xml for JUnit; repeat it for several", paths);
}

bool ReportFiles::show_pictures() const {
  return std::ranges::any_of(paths, Report::shows_pictures);
}

void ReportFiles::write(const Report& report) const {
  report.write(paths);
  for (const std::filesystem::path& file : paths) note_written(file);
}

std::string verdict_text(Verdict verdict, const std::string& title,
                         std::span<const std::string> details) {
  static constexpr std::array<std::string_view, 3> labels{"PASS", "FAIL", "ERROR"};
  std::string text = fmt::format("{} {}\n", labels.at(static_cast<std::size_t>(verdict)), title);
  for (const std::string& line : details) text += fmt::format("  {}\n", printable(line));
  return text;
}

ExitStatus conclude(const Report& report, const ReportFiles& files, bool as_json) {
  print_result(as_json ? report.json() : suite_summary_text(report.rows()));
  files.write(report);
  Verdict worst = Verdict::Passed;
  for (const ReportRow& row : report.rows()) worst = std::max(worst, row.verdict);
  if (worst == Verdict::BadInput) return ExitStatus::BadInput;
  return worst == Verdict::Failed ? ExitStatus::Mismatch : ExitStatus::Fine;
}

}  // namespace ingot::cli
