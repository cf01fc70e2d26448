#include "passes/voxel/world/chunk_pools.hpp"

#include <algorithm>
#include <utility>

#include "passes/core/cube_faces.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/geometric.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot::voxel {

void ChunkPools::store(const TessellatedChunk& tessellated) {
  const Vec3<int>& chunk = tessellated.chunk;
  std::vector<Location>& locations = locations_[grid_.chunk_index(chunk)];
  std::erase_if(locations, [&](const Location& old) {
    const auto mesh = std::ranges::find(tessellated.meshes, old.kind, &ChunkMesh::kind);
    if (mesh != tessellated.meshes.end() && old.pool->holds(old.span, mesh->quads)) return false;
    old.pool->remove(old.span);
    quads_ -= old.span.count;
    return true;
  });
  for (const ChunkMesh& mesh : tessellated.meshes) {
    if (std::ranges::count(locations, mesh.kind, &Location::kind) > 0) continue;
    check_limit(Limit::VoxelFaces, quads_ + mesh.quads.size(), {}, "the voxel world");
    quads_ += mesh.quads.size();
    MeshPool& pool =
        pools_[{mesh.kind.pass, mesh.kind.atlas, region_of(chunk.x), region_of(chunk.z)}];
    locations.push_back({mesh.kind, mesh.bounds, &pool, pool.add(mesh.quads)});
  }
}

ChunkDraws ChunkPools::draws(ChunkPass pass, const Culling& culling) const {
  struct Survivor {
    /// By region, atlas and chunk, nearest first, so that the depth test spares what they hide.
    /// Neither edits nor the culling of others can swap two meshes.
    std::tuple<float, int, int, int, float, int, Lod> order;
    const Location* location = nullptr;
    Vec3<int> origin;
  };

  const FloatEnvironment environment;
  const Culler culler(culling);
  ChunkDraws result;
  std::vector<Survivor> survivors;
  for (int index = 0; index < grid_.chunk_count(); ++index) {
    const auto in_pass = [&](const Location& location) { return location.kind.pass == pass; };
    if (std::ranges::none_of(locations_[index], in_pass)) continue;
    const Vec3<int> chunk = grid_.chunk_at(index);
    const Vec3<float> middle = (to_float(chunk) + 0.5F) * float{chunk_side};
    const Vec3<int> origin = mesh_origin(chunk);
    const Vec3<float> region_middle = to_float(origin) + region_side * chunk_side / 2.0F;
    const std::size_t before = survivors.size();
    for (const Location& location : locations_[index]) {
      const MeshKind& kind = location.kind;
      if (in_pass(location) && culler.is_in_range(middle, kind.lod) &&
          culler.may_see(location.bounds)) {
        survivors.push_back({{distance(region_middle, culling.position), origin.x, origin.z,
                              kind.atlas, distance(middle, culling.position), index, kind.lod},
                             &location,
                             origin});
      }
    }
    ++(survivors.size() > before ? result.chunks_drawn : result.chunks_culled);
  }

  std::ranges::sort(survivors, {}, &Survivor::order);

  const MeshPool* pool = nullptr;
  for (const auto& [order, location, origin] : survivors) {
    if (std::exchange(pool, location->pool) != location->pool) {
      result.draws.push_back(
          {.mesh = pool->mesh(), .origin = to_float(origin), .atlas = location->kind.atlas});
    }
    result.draws.back().ranges.push_back(location->span.indices());
  }
  return result;
}

PoolUsage ChunkPools::usage() const {
  PoolUsage usage{.pools = static_cast<int>(pools_.size()), .quads = quads_};
  for (const auto& [key, pool] : pools_) usage.capacity_quads += pool.capacity_quads();
  return usage;
}

}  // namespace ingot::voxel
