// Gathers a check's findings. One fault that many pipelines or games meet is one finding.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "reference/check/check.hpp"

namespace ingot::check {

/// Where a fault showed.
struct Occasion {
  std::string_view game;
  /// A pipeline or a pass, or empty.
  std::string program;
  /// A warning, for what the game never runs.
  Severity worst = Severity::Error;
  /// The author's file to point at, for an error that lies in one of the game's.
  SourceLocation culprit;
};

class FindingList {
 public:
  explicit FindingList(const CheckOptions& options);

  [[nodiscard]] bool is_authors(const std::string& file) const;

  /// Drops a warning about one of the game's own files.
  void add(Finding finding, const Occasion& occasion);
  /// With its later errors. What may well work in the game is a warning, with a code of its own.
  void add(const InputError& error, std::string_view code, const Occasion& occasion);

  /// Sorted, and with excerpts.
  [[nodiscard]] std::vector<Finding> finish(bool names_games) &&;

 private:
  struct Names {
    std::vector<std::string> in_order;
    std::set<std::string> seen;

    /// Unless it is empty, or there already.
    void add(std::string_view name);
  };

  struct Entry {
    Finding finding;
    Names programs;
    Names games;
  };

  std::string pack_;
  std::string base_;
  /// By file, line, column and message.
  std::map<std::tuple<std::string, int, int, std::string>, Entry> entries_;
};

}  // namespace ingot::check
