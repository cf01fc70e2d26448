#include "passes/voxel/world/terrain.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "passes/voxel/world/block_world.hpp"
#include "passes/voxel/world/chunk_pools.hpp"
#include "passes/voxel/world/tessellator.hpp"

namespace ingot::voxel {
namespace {

int usable_cores() {
  const std::size_t allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(tbb::info::default_concurrency(), static_cast<int>(allowed));
}

}  // namespace

struct Terrain::Parts {
  Parts(const WorldOptions& options, int threads)
      : arena(std::min(threads, usable_cores())),
        world(arena.execute([&] { return BlockWorld(options); })),
        pools(ChunkGrid(options)),
        tessellator(threads) {}

  void request(const std::vector<Vec3<int>>& chunks) {
    for (const Vec3<int>& chunk : chunks) tessellator.request(world.snapshot(chunk));
  }

  tbb::task_arena arena;
  BlockWorld world;
  ChunkPools pools;
  Tessellator tessellator;
};

Terrain::Terrain(const WorldOptions& options, int threads)
    : parts_(std::make_unique<Parts>(options, threads > 0 ? threads : usable_cores())) {
  parts_->request(parts_->world.all_chunks());
}

Terrain::~Terrain() = default;

Block Terrain::block_at(const Vec3<int>& position) const {
  return parts_->world.block_at(position);
}

void Terrain::edit(std::span<const BlockEdit> edits) {
  parts_->request(parts_->arena.execute([&] { return parts_->world.edit(edits); }));
}

std::vector<Vec3<int>> Terrain::upload() {
  std::vector<Vec3<int>> chunks;
  while (const std::optional<TessellatedChunk> done = parts_->tessellator.take_completed()) {
    parts_->pools.store(*done);
    chunks.push_back(done->chunk);
  }
  return chunks;
}

ChunkDraws Terrain::draws(ChunkPass pass, const Culling& culling) const {
  return parts_->pools.draws(pass, culling);
}

PoolUsage Terrain::pool_usage() const { return parts_->pools.usage(); }

}  // namespace ingot::voxel
