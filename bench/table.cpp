#include "bench/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

#include "bench/workload.hpp"

namespace ingot::bench {
namespace {

/// Rounded down, so that only a whole image shows as 100%.
double percent(double share) { return std::floor(share * 1e5) / 1e3; }

}  // namespace

bool Table::ReportContext(const Context& context) {
  const benchmark::CPUInfo& cpu = context.cpu_info;
  fmt::print("Machine:  {} cores, load {:.1f}\n\n", cpu.num_cpus,
             cpu.load_avg.empty() ? 0 : cpu.load_avg.front());
  fmt::print("{:{}}{:^27}{:^20}{:^20}\n", "", name_width_, "median frame, ms", "first frame, ms",
             "pixels, %");
  fmt::print("{:{}}{:>9}{:>10}{:>8}{:>10}{:>10}{:>10}{:>10}\n", "", name_width_, "Ingot",
             "llvmpipe", "ratio", "Ingot", "llvmpipe", "exact", "within 3");
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    const std::string& name = run.run_name.function_name;
    const std::string group = name.substr(0, name.find('/'));
    if (!group_.empty() && group != group_) fmt::print("\n");
    group_ = group;

    const auto value = [&](const char* key) { return run.counters.at(key).value; };
    fmt::print("{:{}}{:9.2f}{:10.2f}{:7.2f}x{:10.1f}{:10.1f}{:10.3f}{:10.3f}\n", name, name_width_,
               value(counter::ingot_ms), value(counter::llvmpipe_ms), value(counter::ratio),
               value(counter::ingot_first_ms), value(counter::llvmpipe_first_ms),
               percent(value(counter::exact_share)), percent(value(counter::within_3_share)));
    std::fflush(stdout);
    if (group == "chain") ratios_.emplace(name, value(counter::ratio));
  }
}

void Table::Finalize() {
  if (ratios_.empty()) return;
  std::set<std::string> chains;
  double log_sum = 0;
  for (const auto& [name, ratio] : ratios_) {
    chains.insert(name);
    log_sum += std::log(ratio);
  }
  const auto lowest =
      std::ranges::min_element(ratios_, {}, &std::pair<const std::string, double>::second);
  fmt::print("\nOver {} of the {} chains: geometric mean {:.2f}x, minimum {:.2f}x ({})\n",
             chains.size(), headline_chain_count,
             std::exp(log_sum / static_cast<double>(ratios_.size())), lowest->second,
             lowest->first);
}

}  // namespace ingot::bench
