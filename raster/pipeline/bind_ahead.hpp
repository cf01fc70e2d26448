// Lets a frame's programs compile side by side, before the passes that need them.
#pragma once

#include "raster/pipeline/draw.hpp"

namespace ingot {

/// Binds the fragment stage as `draw` will, for a call that is alone in its pass or not, and draws
/// nothing. Throws as `draw` does.
void bind_fragment_ahead(const Framebuffer& framebuffer, const DrawCall& call, bool is_alone);

}  // namespace ingot
