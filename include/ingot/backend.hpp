// What runs a frame.
//
//   make_backend, BackendOptions   the tiled rasterizer, the oracle, OpenGL or Vulkan
//   Backend                        runs frames and reads targets; derive from it for your own
//   BackendUnavailable             what a missing driver or JIT throws
#pragma once

#include "reference/backends.hpp"
