// Counts a draw's vertices and triangles, with each vertex shaded once.
#pragma once

#include "raster/pipeline/draw.hpp"
#include "reference/profile/counting_program.hpp"

namespace ingot::profiler {

/// The call's program must be a counting one. `bounds` are those of its targets.
StageWork count_geometry(const DrawCall& call, const Rect& bounds);

}  // namespace ingot::profiler
