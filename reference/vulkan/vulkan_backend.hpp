// Runs frames on Vulkan 1.3, with no display. The loader is opened on first use.
//
// Shaders are the GLSL that OpenGL takes, compiled by Ingot's front end. The results are the
// driver's, within the latitude that Vulkan gives it.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "passes/backend.hpp"
#include "reference/gpu/devices.hpp"

namespace ingot {

/// Hears the errors and warnings of Khronos's validation layer. It must not throw.
using ValidationListener = std::function<void(std::string_view)>;

/// At least one, with GPUs before software. Throws BackendUnavailable.
std::vector<GpuDevice> list_vulkan_devices();

/// A listener turns the validation layer on, with its checks of synchronisation. Throws
/// BackendUnavailable.
std::unique_ptr<Backend> make_vulkan_backend(const GpuOptions& options = {},
                                             ValidationListener listener = {});

}  // namespace ingot
