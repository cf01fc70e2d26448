#include "passes/voxel/world/mesh_pool.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace ingot::voxel {

MeshPool::MeshPool()
    : mesh_(std::make_shared<Mesh>(
          Mesh{.attributes = chunk_vertex_attributes(), .stride_bytes = sizeof(ChunkVertex)})) {}

PoolSpan MeshPool::add(std::span<const ChunkQuad> quads) {
  // A new object tells back ends of the change. The buffers are copied only if a frame holds them.
  mesh_ = mesh_.use_count() == 1 ? std::make_shared<Mesh>(std::move(*mesh_))
                                 : std::make_shared<Mesh>(*mesh_);

  const PoolSpan span = allocate(static_cast<int>(quads.size()));
  for (; capacity_quads() < span.first + span.count; mesh_->vertex_count += 4) {
    for (const int corner : {0, 1, 2, 0, 2, 3})
      mesh_->indices.push_back(mesh_->vertex_count + corner);
  }
  mesh_->vertex_data.resize(capacity_quads() * sizeof(ChunkQuad));
  std::memcpy(&mesh_->vertex_data[span.first * sizeof(ChunkQuad)], quads.data(),
              quads.size_bytes());
  return span;
}

PoolSpan MeshPool::allocate(int count) {
  // A gap at the end fits anything, since the pool grows.
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& entry) {
    return entry.second >= count || entry.first + entry.second == capacity_quads();
  });
  if (gap == gaps_.end()) return {capacity_quads(), count};
  const auto [first, length] = *gap;
  gaps_.erase(gap);
  if (length > count) gaps_.emplace(first + count, length - count);
  return {first, count};
}

void MeshPool::remove(PoolSpan span) {
  if (const auto after = gaps_.extract(span.first + span.count)) span.count += after.mapped();
  const auto gap = gaps_.emplace(span.first, span.count).first;
  if (gap == gaps_.begin()) return;
  auto& [first, length] = *std::prev(gap);
  if (first + length == span.first) {
    length += span.count;
    gaps_.erase(gap);
  }
}

bool MeshPool::holds(const PoolSpan& span, std::span<const ChunkQuad> quads) const {
  return span.count == std::ssize(quads) &&
         std::memcmp(&mesh_->vertex_data[span.first * sizeof(ChunkQuad)], quads.data(),
                     quads.size_bytes()) == 0;
}

}  // namespace ingot::voxel
