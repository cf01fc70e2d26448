// Counts fragments as if each were tested for depth, shaded and written in the order of its
// triangle. The rasterizer only finds coverage, so its shortcuts change no count.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/pipeline/draw.hpp"
#include "reference/profile/counting_program.hpp"

namespace ingot::profiler {

/// The calls' programs must be counting ones. The targets are as the pass finds them, and stay so.
/// Unless `pixel_costs` is null, it gets `Counters::cost` of each pixel, in row order.
StageWork count_fragments(const Framebuffer& framebuffer, std::vector<DrawCall> calls,
                          std::vector<std::uint64_t>* pixel_costs);

}  // namespace ingot::profiler
