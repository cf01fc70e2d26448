// Runs frames on the current context, and keeps from one to the next all that it can.
#pragma once

#include <vector>

#include "passes/backend.hpp"
#include "reference/gl/framebuffers.hpp"
#include "reference/gl/image.hpp"
#include "reference/gl/mesh_buffers.hpp"
#include "reference/gl/program.hpp"
#include "reference/gl/state.hpp"
#include "reference/gl/uniform_blocks.hpp"
#include "reference/gpu/images.hpp"

namespace ingot::gl {

class Renderer {
 public:
  explicit Renderer(bool time_passes);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// As `Backend::run`, for a valid frame. It waits for the device once, at the end.
  std::vector<PassReport> run(const Frame& frame, const Backend::PassObserver& after_pass);
  Texture read(std::string_view target);
  void reset_targets();

 private:
  /// What a sampler reads. Texture 0 is incomplete, and reads (0, 0, 0, 1).
  struct Binding {
    GLuint texture = 0;
    GLuint sampler = 0;
  };

  void prepare(const Frame& frame);
  void run(const DrawPass& pass);
  void run(const ClearPass& pass) { images_.run(pass); }
  void run(const CopyPass& pass) { images_.run(pass); }
  std::vector<Binding> bindings_of(const DrawPass& pass);
  Program& program_of(const Draw& draw);

  bool time_passes_;
  gpu::Cache<Shaders, Program> programs_;
  gpu::Cache<Mesh, MeshBuffers> meshes_;
  gpu::Images<Image> images_;
  Framebuffers framebuffers_;
  Samplers samplers_;
  UniformBlocks blocks_;
  /// One for the end of each pass.
  std::vector<Object> timestamps_;
};

}  // namespace ingot::gl
