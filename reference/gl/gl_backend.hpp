// Runs frames on OpenGL 4.5 through EGL, with no display. libEGL is loaded on first use.
//
// The results are the driver's, within the latitude that OpenGL gives it. It is driven as a
// careful program would drive it, since it is also the peer that Ingot's speed is measured against.
#pragma once

#include <memory>
#include <vector>

#include "passes/backend.hpp"
#include "reference/gpu/devices.hpp"

namespace ingot {

/// At least one, with GPUs before software. Throws BackendUnavailable.
std::vector<GpuDevice> list_gl_devices();

/// A context that the calling thread has made current stays so. Throws BackendUnavailable.
std::unique_ptr<Backend> make_gl_backend(const GpuOptions& options = {});

}  // namespace ingot
