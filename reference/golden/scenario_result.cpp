#include "reference/golden/scenario_result.hpp"

#include <algorithm>

#include "passes/pack/text.hpp"

namespace ingot {

Verdict ScenarioResult::verdict() const {
  if (error) return Verdict::BadInput;
  const bool passed = violations.empty() && std::ranges::all_of(goldens, &GoldenResult::passed) &&
                      !(gpu && gpu->blame);
  return passed ? Verdict::Passed : Verdict::Failed;
}

std::string ScenarioResult::name() const {
  const std::string path = printable(file.generic_string());
  return size ? fmt::format("{} at {}x{}", path, size->width, size->height) : path;
}

std::vector<std::string> ScenarioResult::details() const {
  std::vector<std::string> lines;
  for (const GoldenResult& golden : goldens) {
    if (golden.status != GoldenStatus::Equal || golden.lost_low_bits)
      lines.push_back(golden.message);
  }
  lines.insert(lines.end(), violations.begin(), violations.end());
  if (!gpu) return lines;
  if (gpu->blame) lines.push_back("the first pass to diverge: " + gpu->blame->message);
  lines.insert(lines.end(), gpu->notes.begin(), gpu->notes.end());
  return lines;
}

}  // namespace ingot
