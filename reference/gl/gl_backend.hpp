// Runs frames on OpenGL 4.5 through EGL, with no display. libEGL is loaded on first use.
//
// The results are the driver's, within the latitude that OpenGL gives it. It is driven as a
// careful program would drive it, since it is also the peer that Ingot's speed is measured against.
#pragma once

#include <memory>

#include "passes/backend.hpp"

namespace ingot {

struct GlOptions {
  /// llvmpipe's rasterizer threads; 0 leaves its default, one on each core. Mesa reads the number
  /// once, so the first back end of a process decides. Hardware drivers ignore it.
  int threads = 0;
  /// Takes Mesa's software device even where there is a GPU.
  bool software = false;
  /// Fills `PassReport::ms` from timer queries, in runs that have no observer. They cost llvmpipe
  /// up to a tenth of a cheap frame.
  bool time_passes = true;
};

/// On the first device that offers OpenGL 4.5; GPUs come before software. A context that the
/// calling thread has made current stays so. Throws BackendUnavailable.
std::unique_ptr<Backend> make_gl_backend(const GlOptions& options = {});

}  // namespace ingot
