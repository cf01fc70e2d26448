// Runs frames on a device, and keeps from one to the next all that it can.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <vector>

#include "passes/backend.hpp"
#include "reference/gpu/images.hpp"
#include "reference/vulkan/descriptors.hpp"
#include "reference/vulkan/mesh_buffers.hpp"
#include "reference/vulkan/samplers.hpp"

namespace ingot::vulkan {

/// The device is idle between calls, so that nothing is destroyed while it is in use.
class Renderer {
 public:
  Renderer(Device& device, bool time_passes);

  /// As `Backend::run`, for a valid frame.
  std::vector<PassReport> run(const Frame& frame, const Backend::PassObserver& after_pass);
  Texture read(std::string_view target);
  void reset_targets() { images_.reset_targets(); }

 private:
  /// Whatever `action` throws, the commands that it recorded still run: images count on them.
  template <class Action>
  auto finishing(const Action& action);

  std::vector<PassReport> run_passes(const Frame& frame, const Backend::PassObserver& after_pass);
  void run(const Frame& frame, const DrawPass& pass);
  void run(const Frame& /*frame*/, const ClearPass& pass) { images_.run(pass); }
  void run(const Frame& /*frame*/, const CopyPass& pass) { images_.run(pass); }

  Program& program_of(const Draw& draw);
  DrawResources resources_of(const DrawPass& pass, const Draw& draw);
  Sampled sampled(const DrawPass& pass, const Draw& draw, const glsl::SamplerSlot& slot);
  const Image& as_floats(const Image& depths);
  void begin_rendering(const DrawPass& pass, const Rect& bounds);

  Device* device_;
  bool time_passes_;
  gpu::Cache<Shaders, Program> programs_;
  gpu::Cache<Mesh, MeshBuffers> meshes_;
  Samplers samplers_;
  gpu::Images<Image> images_;
  /// The results of `as_floats` in this frame.
  std::list<Image> float_depths_;
  /// For samplers that nothing suitable is bound to.
  std::map<std::pair<Format, gpu::Shape>, std::shared_ptr<const Texture>> stand_ins_;
};

}  // namespace ingot::vulkan
