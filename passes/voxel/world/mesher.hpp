// Tessellates one chunk, from its own cells and those that touch it.
#pragma once

#include <array>
#include <vector>

#include "passes/voxel/world/block_world.hpp"
#include "passes/voxel/world/chunk_pass.hpp"
#include "passes/voxel/world/chunk_vertex.hpp"
#include "passes/voxel/world/culling.hpp"

namespace ingot::voxel {

/// Anticlockwise from the front; its diagonal joins corners 0 and 2.
using ChunkQuad = std::array<ChunkVertex, 4>;

/// A chunk has at most one mesh of each kind.
struct MeshKind {
  ChunkPass pass = ChunkPass::Opaque;
  int atlas = 0;
  Lod lod = Lod::Common;

  bool operator==(const MeshKind&) const = default;
};

struct ChunkMesh {
  MeshKind kind;
  /// Relative to the chunk's `mesh_origin`; never empty.
  std::vector<ChunkQuad> quads;
  /// In the world.
  BoundingSphere bounds;
};

struct TessellatedChunk {
  Vec3<int> chunk;
  std::vector<ChunkMesh> meshes;
};

TessellatedChunk tessellate(const ChunkSnapshot& snapshot);

}  // namespace ingot::voxel
