// What a pass did to its targets.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raster/pipeline/draw.hpp"
#include "reference/profile/count_frame.hpp"

namespace ingot::profiler {

/// Pixels where any target's bits differ. All have one size, and each pair has one format.
std::uint64_t count_changed_pixels(std::span<const Texture> before, std::span<const Texture> after);

/// The nearest, if any differs from `after` in at most one of a hundred shaded pixels.
std::optional<Likeness> find_likeness(const Texture& after, std::span<const DrawCall> calls,
                                      const Counters& counters);

}  // namespace ingot::profiler
