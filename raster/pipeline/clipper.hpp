// Cuts triangles by the near and far planes and the guard band, in clip space.
#pragma once

#include <vector>

#include "raster/pipeline/prepared_draw.hpp"

namespace ingot::pipeline {

/// The polygon that is left, which may be empty.
std::vector<WindowVertex> clip(const PreparedDraw& draw, std::vector<WindowVertex> polygon);

}  // namespace ingot::pipeline
