// Lets a frame's programs compile side by side, before the passes that need them.
#pragma once

#include "raster/pipeline/draw.hpp"

namespace ingot {

/// Binds the fragment stage as `draw` will, in a pass of that many draws, and draws nothing.
/// Throws as `draw` does.
void bind_fragment_ahead(const Framebuffer& framebuffer, const DrawCall& call,
                         std::size_t draw_count);

}  // namespace ingot
