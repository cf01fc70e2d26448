// A mesh on the device.
#pragma once

#include <span>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "reference/vulkan/device.hpp"
#include "reference/vulkan/shader_interface.hpp"

namespace ingot::vulkan {

/// The triangles of one draw.
struct Geometry {
  /// Null if the vertices have no words.
  VkBuffer vertices = nullptr;
  VkBuffer indices = nullptr;
  /// None is empty.
  std::vector<IndexRange> ranges;

  void draw(VkCommandBuffer commands) const;
};

class MeshBuffers {
 public:
  /// The mesh must be alive whenever this is used. Throws InputError if it is not valid.
  MeshBuffers(Device& device, const Mesh& mesh);

  /// Records the uploads that it needs. No ranges mean the whole mesh. Throws InputError for a
  /// range that lies outside it.
  Geometry geometry(const std::vector<VertexWord>& words, std::span<const IndexRange> ranges);

 private:
  struct Vertices {
    std::vector<VertexWord> words;
    Buffer buffer;
  };

  [[nodiscard]] Geometry unshared(const std::vector<VertexWord>& words,
                                  std::span<const IndexRange> ranges) const;

  Device* device_;
  const Mesh* mesh_;
  Buffer indices_;
  std::vector<Vertices> vertices_;
};

}  // namespace ingot::vulkan
