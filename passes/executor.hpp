// Runs frames on the CPU, with whichever rasterizer and shader compiler it is given.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "passes/backend.hpp"

namespace ingot {

struct ExecutorParts {
  std::function<DrawCounters(const Framebuffer&, std::span<const DrawCall>)> rasterize;
  /// Called once for each `Shaders`, perhaps from several threads at a time.
  std::function<std::shared_ptr<const Program>(const Shaders&)> make_program;
  std::string description;
  /// 0 for one on each core.
  int threads = 0;
  /// For programs that compile as they are first bound. The stages of all a frame's new programs
  /// are then bound once, in parallel, before its first pass.
  bool binds_ahead = false;
};

std::unique_ptr<Backend> make_executor(ExecutorParts parts);

}  // namespace ingot
