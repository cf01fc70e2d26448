// Prints the benchmark's results as one table, and the headline figure below it.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace ingot::bench {

/// The counters of each benchmark, as --benchmark_out names them.
namespace counter {
inline constexpr auto ingot_ms = "ingot_ms";
inline constexpr auto llvmpipe_ms = "llvmpipe_ms";
inline constexpr auto ratio = "ratio";
inline constexpr auto ingot_first_ms = "ingot_first_ms";
inline constexpr auto llvmpipe_first_ms = "llvmpipe_first_ms";
inline constexpr auto exact_share = "exact_share";
inline constexpr auto within_3_share = "within_3_share";
}  // namespace counter

class Table final : public benchmark::BenchmarkReporter {
 public:
  explicit Table(std::size_t name_width) : name_width_(name_width) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  std::size_t name_width_;
  std::string group_;
  /// Of the headline chains, by name: one for each repetition.
  std::multimap<std::string, double> ratios_;
};

}  // namespace ingot::bench
