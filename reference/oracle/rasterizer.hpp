// The plain rasterizer: docs/numerics.md, one pixel at a time. It shares only the texel
// conversions with the fast one, which must match it bit for bit.
#pragma once

#include <span>

#include "raster/pipeline/draw.hpp"

namespace ingot {

/// As `draw`.
DrawCounters reference_draw(const Framebuffer& framebuffer, std::span<const DrawCall> calls);

}  // namespace ingot
