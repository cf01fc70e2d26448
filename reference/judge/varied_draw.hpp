// Draws under a variation. The rasterizer knows nothing of it: the stages' inputs and outputs move.
#pragma once

#include <vector>

#include "raster/pipeline/draw.hpp"
#include "raster/program/variation.hpp"
#include "reference/judge/focus.hpp"

namespace ingot::judge {

/// If there is a focus, the targets' texels outside it are unspecified.
DrawCounters draw_varied(Framebuffer framebuffer, std::vector<DrawCall> calls,
                         const Variation& variation, Focus* focus);

/// The value to clear to, so that it rounds as under the variation.
Vec4<float> vary_clear(const Vec4<float>& value, Format format, const Variation& variation);

}  // namespace ingot::judge
