// Puts batches in the order that the game draws them, joined into its buffers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "passes/core/batch.hpp"

namespace ingot {

class DrawOrder {
 public:
  /// By stage and rank, with a batch added for each outline. Neighbours that differ only in their
  /// quads become one, so gl_VertexID counts through them; sorting moves only the indices. Throws
  /// InputError for a batch that does not suit its pipeline.
  std::vector<Batch> arrange(std::span<const Batch> batches, const CorePipelines& pipelines);

 private:
  /// A mesh, and the bits of its offset.
  using Placement = std::pair<std::shared_ptr<const Mesh>, std::array<std::uint32_t, 3>>;

  /// Those of the latest frame. So terrain is sorted again only when the camera moves.
  std::map<Placement, std::shared_ptr<const Mesh>> sorted_;
};

}  // namespace ingot
