// A mesh on the device.
#pragma once

#include <span>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/program.hpp"

namespace ingot::gl {

class MeshBuffers {
 public:
  /// The mesh must be valid, and alive whenever this is drawn.
  explicit MeshBuffers(const Mesh& mesh);

  /// Draws with the current program, which has these inputs. No ranges mean the whole mesh.
  void draw(const std::vector<AttributeSlot>& inputs, std::span<const IndexRange> ranges);

 private:
  /// The mesh as the programs with one list of inputs see it.
  struct Layout {
    std::vector<AttributeSlot> inputs;
    /// Those that the mesh lacks.
    std::vector<AttributeSlot> absent;
    Object vertex_array;
  };

  const Layout& layout_for(const std::vector<AttributeSlot>& inputs);

  const Mesh* mesh_;
  Object vertices_;
  Object indices_;
  std::vector<Layout> layouts_;
};

}  // namespace ingot::gl
