// Runs one frame on the CPU with instrumented shaders, for its counters. It takes no times.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "passes/frame.hpp"
#include "passes/scenario/saved_state.hpp"
#include "reference/profile/counters.hpp"

namespace ingot {

/// Something that a pass's first target ends up as, in all but a few of the pixels that it shaded.
struct Likeness {
  enum class Kind : std::uint8_t { Unchanged, Input, Constant };

  Kind kind = Kind::Unchanged;
  /// For `Input`.
  std::string sampler;
  std::uint64_t differing_pixels = 0;
};

struct PassCounts {
  Counters counters;
  /// Costliest first. A native stage with no GLSL twin has none.
  std::vector<LineCost> lines;
  std::optional<Likeness> likeness;
};

/// `Counters::cost` of the fragments at each pixel, from the bottom row up.
struct CostMap {
  int width = 0;
  int height = 0;
  std::vector<std::uint64_t> costs;
};

struct CountOptions {
  /// 0 for one on each core.
  int threads = 0;
  /// If set, it gets the place in the frame and the map of each pass that shaded anything.
  std::function<void(std::size_t, const CostMap&)> on_cost_map;
};

/// One for each pass. `before` holds the persistent targets as the frame finds them. Throws
/// InputError as `Backend::run` does.
std::vector<PassCounts> count_frame(const Frame& frame, const SavedTargets& before = {},
                                    const CountOptions& options = {});

std::uint64_t size_bytes(const Target& target);

}  // namespace ingot
