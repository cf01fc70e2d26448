// Puts the modules together into each back end.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "passes/backend.hpp"

namespace ingot {

enum class BackendKind : std::uint8_t {
  Cpu,        ///< The tiled rasterizer, with native stages and the JIT.
  Reference,  ///< The scalar oracle, with the SPIR-V interpreter.
  Gl,         ///< OpenGL through EGL.
  Vulkan,
};

constexpr bool is_gpu(BackendKind kind) {
  return kind == BackendKind::Gl || kind == BackendKind::Vulkan;
}

/// Which form of `Shaders` to run where there are both.
enum class ShaderForm : std::uint8_t { Native, Glsl };

struct BackendOptions {
  BackendKind kind = BackendKind::Cpu;
  /// If absent, native on `Cpu` and GLSL on `Reference`. GPUs always run GLSL.
  std::optional<ShaderForm> shaders;
  /// 0 for one on each core.
  int threads = 0;
  /// Which GPU, as `GpuOptions::device` names it.
  std::string device;
};

/// Throws BackendUnavailable.
std::unique_ptr<Backend> make_backend(const BackendOptions& options = {});

}  // namespace ingot
