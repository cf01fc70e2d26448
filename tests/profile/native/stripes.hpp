// A user's pair of native stages, with no GLSL twin. In a folder of its own, since native.hpp and
// tests/gpu/frames.hpp each have a `Vertex`.
#pragma once

#include "passes/frame.hpp"

namespace ingot {

/// Covers the screen with one triangle, for 4 operations a vertex. A fragment reads "image" twice
/// and does 9 operations, and 4 more if its quad has a pixel left of x = 3.
Draw draw_stripes();

}  // namespace ingot
