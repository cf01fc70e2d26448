#include "reference/profile/counters.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace ingot {

Counters& Counters::operator+=(const Counters& other) {
  for (const CounterField& field : counter_fields) this->*field.member += other.*field.member;
  return *this;
}

double Counters::overdraw() const {
  return pixels == 0 ? 0 : static_cast<double>(fragments_shaded) / static_cast<double>(pixels);
}

std::vector<Metric> metrics_of(const Counters& counters) {
  std::vector<Metric> metrics;
  metrics.reserve(counter_fields.size() + 2);
  for (const auto& [name, member] : counter_fields) {
    metrics.push_back({name, static_cast<double>(counters.*member)});
  }
  metrics.push_back({"overdraw", counters.overdraw()});
  metrics.push_back({"cost", static_cast<double>(counters.cost())});
  return metrics;
}

void merge_lines(std::vector<LineCost>& lines) {
  std::map<std::pair<std::string, int>, LineCost> by_place;
  for (const LineCost& line : lines) {
    const auto [entry, is_new] =
        by_place.try_emplace({line.location.file, line.location.line}, line);
    if (!is_new) entry->second.counters += line.counters;
  }
  lines.clear();
  for (auto& [place, line] : by_place) lines.push_back(std::move(line));
  std::ranges::stable_sort(lines, std::greater(),
                           [](const LineCost& line) { return line.counters.cost(); });
}

}  // namespace ingot
