#include "reference/check/finding_list.hpp"

#include <algorithm>

namespace ingot::check {
namespace {

bool lies_in(const std::string& file, const std::string& root) {
  return !root.empty() && file.starts_with(root) &&
         (file.size() == root.size() || root.ends_with('/') || file[root.size()] == '/');
}

}  // namespace

void FindingList::Names::add(std::string_view name) {
  if (!name.empty() && seen.emplace(name).second) in_order.emplace_back(name);
}

FindingList::FindingList(const CheckOptions& options)
    : pack_(options.pack.string()), base_(options.base.value_or("").string()) {}

bool FindingList::is_authors(const std::string& file) const {
  return lies_in(file, pack_) && !(lies_in(file, base_) && base_.size() > pack_.size());
}

void FindingList::add(Finding finding, const Occasion& occasion) {
  SourceLocation& at = finding.location;
  if (!is_authors(at.file)) {
    const bool is_games = !at.file.empty();
    if (is_games && finding.severity == Severity::Warning && finding.code != "base-version") return;
    if (!occasion.culprit.file.empty()) {
      if (is_games) {
        finding.message = fmt::format("this breaks the game's {}:{}: {}",
                                      std::filesystem::path(at.file).filename().string(), at.line,
                                      finding.message);
      }
      at = occasion.culprit;
    }
    if (at.file.empty()) at = {pack_};
  }
  if (occasion.worst == Severity::Warning) finding.severity = Severity::Warning;

  Entry& entry = entries_[{at.file, at.line, at.column, finding.message}];
  if (entry.games.in_order.empty() || finding.severity == Severity::Error)
    entry.finding = std::move(finding);
  entry.programs.add(occasion.program);
  entry.games.add(occasion.game);
}

void FindingList::add(const InputError& error, std::string_view code, const Occasion& occasion) {
  Finding finding = finding_of(error, std::string(code));
  Occasion softened = occasion;
  if (error.kind() != ErrorKind::Wrong) {
    finding.code = error.kind() == ErrorKind::NeedsBase ? "needs-base" : "unsupported";
    softened.worst = Severity::Warning;
  }
  add(std::move(finding), softened);
  for (const InputError& other : error.others()) add(other, code, softened);
}

std::vector<Finding> FindingList::finish(bool names_games) && {
  std::vector<Finding> findings;
  for (auto& [key, entry] : entries_) {
    std::vector<FindingDetail>& details = findings.emplace_back(std::move(entry.finding)).details;
    if (!entry.programs.in_order.empty())
      details.push_back({"pipelines", std::move(entry.programs.in_order)});
    if (names_games) details.push_back({"games", std::move(entry.games.in_order)});
  }
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  add_excerpts(findings);
  return findings;
}

}  // namespace ingot::check
