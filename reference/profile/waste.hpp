// Work that a frame could do without, judged from its counters.
#pragma once

#include <span>
#include <vector>

#include "reference/check/finding.hpp"
#include "reference/profile/count_frame.hpp"

namespace ingot::profiler {

/// Warnings, each with the detail "pass", those of the costliest passes first.
std::vector<Finding> find_waste(const Frame& frame, std::span<const PassCounts> counts);

}  // namespace ingot::profiler
