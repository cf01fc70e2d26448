// A suite's results as JSON, JUnit XML or one HTML page (docs/testing.md).
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "reference/golden/scenario_result.hpp"
#include "reference/golden/suite_files.hpp"

namespace ingot {

struct SuiteResult {
  std::vector<ScenarioResult> scenarios;
  Shard shard;
  /// In all the shards together.
  std::size_t scenario_files = 0;
  std::vector<std::filesystem::path> orphans;
  /// Whether the orphans have been removed.
  bool pruned = false;
};

/// One scenario, as text.
struct ReportRow {
  std::string name;
  Verdict verdict = Verdict::Passed;
  /// The GPU that was judged, if any.
  std::string backend;
  double seconds = 0;
  /// With the error, if there is one.
  std::vector<std::string> details;
};

class Report {
 public:
  explicit Report(const SuiteResult& result);
  /// From JSON and HTML reports. Throws InputError for another file, and for a shard that is
  /// missing or comes twice.
  static Report merge(std::span<const std::filesystem::path> files);

  [[nodiscard]] const std::vector<ReportRow>& rows() const;
  /// Without the pictures.
  [[nodiscard]] std::string json() const;
  /// Each as its extension says: .html, .json or .xml. Throws InputError, and changes none, if one
  /// cannot be written.
  void write(std::span<const std::filesystem::path> files) const;

  /// Throws now if `write` is bound to fail, or would replace JSON that is not a report.
  static void require_writable(std::span<const std::filesystem::path> files);
  static bool shows_pictures(const std::filesystem::path& file);

 private:
  struct Contents;

  explicit Report(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace ingot
