// Which colours a fragment kernel writes ready to be stored.
#pragma once

#include <algorithm>
#include <cstdint>

#include "raster/pipeline/draw.hpp"

namespace ingot::pipeline {

/// As `FragmentBinding::packed_colors`.
inline std::uint32_t packed_colors_of(const DrawCall& call, const Framebuffer& framebuffer) {
  const int count = std::min(call.program->interface().color_outputs,
                             static_cast<int>(framebuffer.colors.size()));
  std::uint32_t packed = 0;
  for (int c = 0; c < count; ++c) {
    if (framebuffer.colors[c]->format() == Format::Rgba8 && call.state.colors[c] == ColorState{}) {
      packed |= 1U << c;
    }
  }
  return packed;
}

}  // namespace ingot::pipeline
