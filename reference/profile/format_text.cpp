#include <algorithm>

#include "reference/profile/formats.hpp"
#include "reference/profile/tables.hpp"

namespace ingot {
namespace {

std::string table_text(const profiler::Table& table) {
  std::vector<std::vector<std::string>> rows = table.rows;
  rows.insert(rows.begin(), table.headings);
  std::vector<std::size_t> widths(table.headings.size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += i + table.text_columns < row.size() ? fmt::format(" {:>{}}", row[i], widths[i])
                                                  : fmt::format("  {:<{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string profile_text(const ProfileReport& report, const ProfileReview& review,
                         std::size_t most_lines) {
  std::string text = table_text(report.times.stages.empty() ? profiler::pass_table(report)
                                                            : profiler::stage_table(report));
  if (!report.lines.empty() && most_lines != 0) {
    text += "\nHot lines\n" +
            table_text(profiler::line_table(report.lines, most_lines, report.totals.cost()));
  }
  if (!report.waste.empty()) {
    std::vector<Finding> waste = report.waste;
    // Their messages name the pass already.
    for (Finding& finding : waste) finding.details.clear();
    text += "\nWaste\n" + findings_text(waste);
  }
  text += '\n';
  for (const std::string& sentence : profiler::summary_of(report)) text += sentence + '\n';

  if (review.changes) {
    text += "\nChanges\n";
    if (!review.changes->empty()) text += table_text(profiler::change_table(*review.changes));
    if (std::ranges::count(*review.changes, "ms", &CostChange::counter) ==
        std::ssize(*review.changes)) {
      text += "No counter has changed.\n";
    }
  }
  if (!review.budgets.empty()) {
    text += "\nBudgets\n" + table_text(profiler::budget_table(review.budgets));
  }
  return text;
}

}  // namespace ingot
