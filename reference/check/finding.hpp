// What `check` and `sanitize` report, and its three printed forms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "raster/support/error.hpp"

namespace ingot {

enum class Severity : std::uint8_t { Error, Warning };

/// One more fact, such as "count" or "pixel". A key of the JSON, and a "key: value" of the text.
struct FindingDetail {
  std::string key;
  std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>,
               std::vector<std::string>>
      value;
};

struct Finding {
  Severity severity = Severity::Error;
  /// A stable name for tools, such as "varying-missing".
  std::string code;
  SourceLocation location;
  std::string message;
  /// What to do about it, or empty.
  std::string hint;
  /// The author's line, or a window of a long one. `add_excerpts` fills it in.
  std::string excerpt;
  /// Where `location.column` lies in `excerpt`, in characters from 1. 0 if it is unknown.
  int excerpt_column = 0;
  std::vector<FindingDetail> details;
};

Finding finding_of(const InputError& error, std::string code);

/// Reads each finding's line from the folder or zip that its file lies in. Never fails: a finding
/// whose file cannot be read has no excerpt.
void add_excerpts(std::span<Finding> findings);

std::size_t count_of(std::span<const Finding> findings, Severity severity);

/// For each: "file:line:column: error: message [code]", the excerpt, the details and the hint.
std::string findings_text(std::span<const Finding> findings);

/// "2 errors and 1 warning", "no errors and 3 warnings" or "no findings".
std::string findings_tally(std::span<const Finding> findings);

/// `{"findings": [{"severity", "code", "file", "line", "column", "message", "hint", "excerpt",
/// details...}]}`, after the keys of `summary`. Those of the base pack are under "base_findings".
std::string findings_json(std::span<const Finding> findings,
                          std::span<const FindingDetail> summary = {},
                          std::optional<std::span<const Finding>> base = {});

/// One `::error file=...` workflow command each, which GitHub Actions shows at the author's line.
std::string findings_github(std::span<const Finding> findings);

}  // namespace ingot
