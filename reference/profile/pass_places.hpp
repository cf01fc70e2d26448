// Matches the passes of two frames: by name, and in order among those that share one.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace ingot::profiler {

class PassPlaces {
 public:
  /// Of anything with a `name`.
  explicit PassPlaces(const auto& passes) {
    for (std::size_t i = 0; i < passes.size(); ++i) places_.emplace(passes[i].name, i);
  }

  /// The first of that name that has not been taken.
  std::optional<std::size_t> take(const std::string& name) {
    const auto found = places_.lower_bound(name);
    if (found == places_.end() || found->first != name) return std::nullopt;
    return places_.extract(found).mapped();
  }

 private:
  std::multimap<std::string, std::size_t> places_;
};

}  // namespace ingot::profiler
