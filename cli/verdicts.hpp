// What `test`, `merge` and `diff` share in giving verdicts (docs/testing.md).
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "reference/report/report.hpp"

namespace ingot::cli {

/// The files that --report names.
struct ReportFiles {
  std::vector<std::filesystem::path> paths;

  void add_option(Options& options);
  [[nodiscard]] bool show_pictures() const;
  void write(const Report& report) const;
};

/// "PASS title", and each detail on a line of its own.
std::string verdict_text(Verdict verdict, const std::string& title,
                         std::span<const std::string> details);

/// Prints the summary, writes the files, and gives the status of the worst verdict.
ExitStatus conclude(const Report& report, const ReportFiles& files, bool as_json);

}  // namespace ingot::cli
