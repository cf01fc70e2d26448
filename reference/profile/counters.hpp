// What a pass does, by the meaning of its shaders and draws. docs/profile.md defines each counter.
// None depends on the machine, the thread count, or how Ingot gets the work done.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "raster/support/error.hpp"

namespace ingot {

/// In operations. A convention for ranking lines and pixels, and no model of any GPU.
inline constexpr std::uint64_t texel_fetch_cost = 8;

struct Counters {
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  std::uint64_t triangles_culled = 0;
  std::uint64_t triangles_drawn = 0;
  std::uint64_t fragments_covered = 0;
  std::uint64_t fragments_shaded = 0;
  std::uint64_t fragments_discarded = 0;
  /// Those that reached a target.
  std::uint64_t fragments = 0;
  std::uint64_t helper_lanes = 0;
  std::uint64_t pixels = 0;
  std::uint64_t pixels_changed = 0;
  std::uint64_t operations = 0;
  std::uint64_t texel_fetches = 0;
  std::uint64_t loop_trips = 0;
  std::uint64_t divergent_branches = 0;
  std::uint64_t idle_operations = 0;
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t target_bytes = 0;

  Counters& operator+=(const Counters& other);
  bool operator==(const Counters&) const = default;

  [[nodiscard]] std::uint64_t cost() const { return operations + texel_fetch_cost * texel_fetches; }
  /// Fragments shaded for each pixel that has any. 0 if there are none.
  [[nodiscard]] double overdraw() const;
};

struct CounterField {
  std::string_view name;
  std::uint64_t Counters::* member;
};

inline constexpr std::array counter_fields{
    CounterField{"vertices", &Counters::vertices},
    CounterField{"triangles", &Counters::triangles},
    CounterField{"triangles_culled", &Counters::triangles_culled},
    CounterField{"triangles_drawn", &Counters::triangles_drawn},
    CounterField{"fragments_covered", &Counters::fragments_covered},
    CounterField{"fragments_shaded", &Counters::fragments_shaded},
    CounterField{"fragments_discarded", &Counters::fragments_discarded},
    CounterField{"fragments", &Counters::fragments},
    CounterField{"helper_lanes", &Counters::helper_lanes},
    CounterField{"pixels", &Counters::pixels},
    CounterField{"pixels_changed", &Counters::pixels_changed},
    CounterField{"operations", &Counters::operations},
    CounterField{"texel_fetches", &Counters::texel_fetches},
    CounterField{"loop_trips", &Counters::loop_trips},
    CounterField{"divergent_branches", &Counters::divergent_branches},
    CounterField{"idle_operations", &Counters::idle_operations},
    CounterField{"bytes_read", &Counters::bytes_read},
    CounterField{"bytes_written", &Counters::bytes_written},
    CounterField{"target_bytes", &Counters::target_bytes}};

struct Metric {
  std::string_view name;
  double value = 0;
};

/// Every counter, then "overdraw" and "cost".
std::vector<Metric> metrics_of(const Counters& counters);

/// The work of one line of GLSL, over all its invocations.
struct LineCost {
  SourceLocation location;
  /// Without its indentation, and cut short if it is long.
  std::string text;
  Counters counters;
};

/// Sums those of one place, and puts the costliest first.
void merge_lines(std::vector<LineCost>& lines);

}  // namespace ingot
