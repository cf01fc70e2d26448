// A grid of blocks as the game's terrain batches: one for each section and pipeline.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/items/atlas.hpp"
#include "passes/world/blocks.hpp"
#include "passes/world/frustum.hpp"
#include "passes/world/mesher.hpp"
#include "passes/world/sky_light.hpp"

namespace ingot {

struct TerrainView {
  /// In the grid's coordinates.
  Vec3<float> eye;
  /// Of positions from the eye.
  Frustum frustum;
  int render_distance_chunks = 0;
};

/// Meshes each section once, when it is first seen.
class Terrain {
 public:
  /// The grid's side and height are multiples of `section_size`. Looks up every block's sprites.
  Terrain(BlockGrid grid, Atlas& atlas, BlockModels models);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;

  /// Nearest first, but the translucent ones farthest first.
  void add_batches(const TerrainView& view, const std::shared_ptr<const Texture>& sheet,
                   std::vector<Batch>& batches);

 private:
  struct Layer {
    CorePipeline pipeline{};
    std::shared_ptr<const Mesh> mesh;
  };
  struct Placement {
    std::size_t section = 0;
    Vec3<float> offset;
    float distance_squared = 0;
  };

  [[nodiscard]] std::vector<Placement> place_sections(const TerrainView& view) const;
  void mesh_new_sections(const std::vector<Placement>& placements);
  [[nodiscard]] std::vector<Layer> layers_of(std::size_t section) const;
  void append_vertices(const BlockQuad& quad, const Vec3<int>& origin,
                       std::vector<TerrainVertex>& vertices) const;

  BlockGrid grid_;
  SkyLight light_;
  BlockModels models_;
  int sections_across_;
  int sections_up_;
  /// By block and face.
  std::array<std::array<FaceUv, cube_faces.size()>, block_count> uvs_{};
  /// Absent until meshed.
  std::vector<std::optional<std::vector<Layer>>> sections_;
};

}  // namespace ingot
