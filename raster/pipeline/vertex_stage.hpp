// Fetches, shades and projects vertices.
#pragma once

#include <cstdint>

#include "raster/pipeline/prepared_draw.hpp"

namespace ingot::pipeline {

inline constexpr int vertices_per_run = 2 * max_run_columns;

/// Fills up to `vertices_per_run` of the part's vertices from `first` on, and returns the loop
/// iterations that they took.
std::uint64_t shade_vertices(const PreparedDraw& draw, const PreparedPart& part, int first);

}  // namespace ingot::pipeline
