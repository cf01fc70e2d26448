#include "raster/pipeline/draw.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "raster/pipeline/binning.hpp"
#include "raster/pipeline/tile_renderer.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

using namespace pipeline;  // NOLINT(google-build-using-namespace)

/// Large draws are split and small ones joined, so that every batch is about as much work.
std::vector<std::vector<TriangleRange>> split_into_batches(std::span<PreparedDraw* const> draws,
                                                           std::size_t triangle_count) {
  // Small enough to share out, and large enough that tiles have few to visit.
  const std::size_t capacity = std::clamp<std::size_t>(triangle_count / 64, 512, 4096);
  std::vector<std::vector<TriangleRange>> batches;
  std::size_t room = 0;
  for (PreparedDraw* draw : draws) {
    bool begins_draw = true;
    for (const MeshPart& part : draw->parts) {
      const std::size_t total = part.indices.size() / 3;
      for (std::size_t first = 0; first < total;) {
        if (room == 0) {
          batches.emplace_back();
          room = capacity;
        }
        const std::size_t count = std::min(room, total - first);
        batches.back().push_back({draw, part.indices.subspan(3 * first, 3 * count),
                                  static_cast<std::uint32_t>(first), begins_draw});
        begins_draw = false;
        first += count;
        room -= count;
      }
    }
  }
  return batches;
}

Attachments attach(const Framebuffer& framebuffer, std::span<PreparedDraw* const> draws) {
  Attachments attachments;
  for (Texture* color : framebuffer.colors) attachments.colors.emplace_back(*color);
  if (std::ranges::any_of(draws, &PreparedDraw::uses_depth)) {
    attachments.depth.emplace(*framebuffer.depth);
  }
  return attachments;
}

DrawCounters draw_prepared(const Framebuffer& framebuffer, std::span<PreparedDraw* const> draws,
                           std::vector<TriangleBatch>& kept_batches) {
  DrawCounters counters;
  for (const PreparedDraw* draw : draws) counters.triangles += draw->triangle_count;
  const TileGrid grid(framebuffer.bounds(), counters.triangles);
  if (counters.triangles == 0) return counters;

  WorkBudget budget;
  const auto ranges = split_into_batches(draws, counters.triangles);
  if (kept_batches.size() < ranges.size()) kept_batches.resize(ranges.size());
  const std::span batches = std::span(kept_batches).first(ranges.size());
  parallel_for_each_index(batches.size(),
                          [&](std::size_t i) { batches[i].fill(ranges[i], grid, budget); });
  parallel_for_each_index(draws.size(), [&](std::size_t i) { draws[i]->bind_fragment_stage(); });

  const Attachments attachments = attach(framebuffer, draws);
  const BinnedPass pass{grid, batches, attachments, budget};
  std::atomic<std::uint64_t> fragments = 0;
  parallel_for_each_index(grid.count(), [&](std::size_t tile) {
    fragments += render_tile(pass, static_cast<int>(tile));
  });
  counters.fragments = fragments;
  return counters;
}

}  // namespace

DrawCounters draw(const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
  std::vector<std::optional<PreparedDraw>> storage(calls.size());
  std::vector<PreparedDraw*> draws(calls.size());
  parallel_for_each_index(
      calls.size(), [&](std::size_t i) { draws[i] = &storage[i].emplace(calls[i], framebuffer); });

  // One pass leaves its memory to the next, since fresh pages are slow to fault in. It is taken,
  // not borrowed: while this thread waits, TBB may hand it another caller's draw.
  static thread_local std::vector<TriangleBatch> kept;
  std::vector<TriangleBatch> batches = std::move(kept);
  const DrawCounters counters = draw_prepared(framebuffer, draws, batches);
  kept = std::move(batches);
  return counters;
}

}  // namespace ingot
