// Runs frames on the current context, and keeps from one to the next all that it can.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "passes/backend.hpp"
#include "reference/gl/image.hpp"
#include "reference/gl/mesh_buffers.hpp"
#include "reference/gl/program.hpp"
#include "reference/gl/state.hpp"
#include "reference/gl/targets.hpp"
#include "reference/gl/uniform_blocks.hpp"

namespace ingot::gl {

/// The device's copies of objects that frames share, for as long as those objects live.
template <class Source, class Copy>
class Cache {
 public:
  template <class Make>
  Copy& get(const std::shared_ptr<const Source>& source, const Make& make) {
    auto found = entries_.find(source.get());
    if (found == entries_.end()) {
      found = entries_.emplace(source.get(), Entry{source, make(*source)}).first;
    }
    return found->second.copy;
  }

  /// Call before each frame: a dead object's address may have passed to a new one.
  void forget_dead() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
  }

 private:
  struct Entry {
    std::weak_ptr<const Source> source;
    Copy copy;
  };
  std::unordered_map<const Source*, Entry> entries_;
};

class Renderer {
 public:
  explicit Renderer(bool time_passes);

  /// As `Backend::run`, for a valid frame. It waits for the device once, at the end.
  std::vector<PassReport> run(const Frame& frame, const Backend::PassObserver& after_pass);
  Texture read(std::string_view target);
  void reset_targets() { targets_ = {}; }

 private:
  /// What a sampler reads. Texture 0 is incomplete, and reads (0, 0, 0, 1).
  struct Binding {
    GLuint texture = 0;
    GLuint sampler = 0;
  };

  void prepare(const Frame& frame);
  void run(const DrawPass& pass);
  void run(const ClearPass& pass);
  void run(const CopyPass& pass);
  std::vector<Binding> bindings_of(const DrawPass& pass, std::vector<Image>& temporaries);

  Program& program_of(const Draw& draw);
  const Image& image_of(const std::shared_ptr<const Texture>& texture, Shape shape);

  bool time_passes_;
  Cache<Shaders, Program> programs_;
  Cache<Mesh, MeshBuffers> meshes_;
  /// By shape.
  std::array<Cache<Texture, Image>, 3> images_;
  Samplers samplers_;
  UniformBlocks blocks_;
  Targets targets_;
  /// One for the end of each pass.
  std::vector<Object> timestamps_;
};

}  // namespace ingot::gl
