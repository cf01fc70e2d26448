#include "raster/pipeline/draw.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "raster/pipeline/bind_ahead.hpp"
#include "raster/pipeline/binning.hpp"
#include "raster/pipeline/screen_pass.hpp"
#include "raster/pipeline/tile_renderer.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

using namespace pipeline;  // NOLINT(google-build-using-namespace)

struct PassMemory {
  std::vector<std::optional<PreparedDraw>> draws;
  std::vector<TriangleBatch> batches;
};

/// Large draws are split and small ones joined, so that every batch is about as much work.
std::vector<std::vector<TriangleRange>> split_into_batches(std::span<PreparedDraw* const> draws,
                                                           std::size_t triangle_count) {
  // Small enough to share out, and large enough that tiles have few to visit.
  const std::size_t capacity = std::clamp<std::size_t>(triangle_count / 64, 512, 4096);
  std::vector<std::vector<TriangleRange>> batches;
  std::size_t room = 0;
  for (PreparedDraw* draw : draws) {
    bool begins_draw = true;
    for (const std::span part : draw->parts) {
      const std::size_t total = part.size() / 3;
      for (std::size_t first = 0; first < total;) {
        if (room == 0) {
          batches.emplace_back();
          room = capacity;
          if (!begins_draw && !draw->shared_vertex_stage) {
            draw->shared_vertex_stage = draw->bind_vertex_stage();
          }
        }
        const std::size_t count = std::min(room, total - first);
        batches.back().push_back({draw, part.subspan(3 * first, 3 * count),
                                  static_cast<std::uint32_t>(first), begins_draw});
        begins_draw = false;
        first += count;
        room -= count;
      }
    }
  }
  return batches;
}

/// `batch` holds all of the pass's one draw.
ScreenPass bind_screen_pass(PreparedDraw& draw, const TriangleBatch& batch, const TileGrid& grid) {
  ScreenPass screen(draw, batch, grid);
  draw.row_inputs = screen.row_inputs();
  draw.bind_fragment_stage();
  return screen;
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

  const auto ranges = split_into_batches(draws, counters.triangles);
  if (kept_batches.size() < ranges.size()) kept_batches.resize(ranges.size());
  const std::span batches = std::span(kept_batches).first(ranges.size());
  const LoopBudget budget(1, std::ssize(batches));
  parallel_for_each_index(batches.size(),
                          [&](std::size_t i) { batches[i].fill(ranges[i], grid, budget); });
  if (ScreenPass::suits(draws.size(), counters.triangles)) {
    const ScreenPass screen = bind_screen_pass(*draws[0], batches[0], grid);
    Texture* target = framebuffer.colors.empty() ? nullptr : framebuffer.colors[0];
    const Texture* source = screen.copied_texture(framebuffer.bounds());
    if (source != nullptr && target != nullptr && target->levels() == 1) {
      *target = *source;
      counters.fragments = static_cast<std::uint64_t>(source->width()) * source->height();
      return counters;
    }
  } else {
    parallel_for_each_index(draws.size(), [&](std::size_t i) { draws[i]->bind_fragment_stage(); });
  }

  const Attachments attachments = attach(framebuffer, draws);
  const BinnedPass pass{grid, batches, attachments};
  std::atomic<std::uint64_t> fragments = 0;
  parallel_for_each_index(grid.count(), [&](std::size_t tile) {
    fragments += render_tile(pass, static_cast<int>(tile));
  });
  counters.fragments = fragments;
  return counters;
}

}  // namespace

void bind_fragment_ahead(const Framebuffer& framebuffer, const DrawCall& call,
                         std::size_t draw_count) {
  PreparedDraw draw(call, framebuffer);
  draw.first_varyings.resize(draw.interface->varyings.size());
  if (!ScreenPass::suits(draw_count, draw.triangle_count)) {
    draw.bind_fragment_stage();
    return;
  }
  const TileGrid grid(framebuffer.bounds(), draw.triangle_count);
  TriangleBatch batch;
  batch.fill(split_into_batches(std::array{&draw}, draw.triangle_count)[0], grid, {1, 1});
  bind_screen_pass(draw, batch, grid);
}

DrawCounters draw(const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
  const FloatEnvironment environment;
  // One pass leaves its memory to the next, since fresh pages are slow to fault in. It is taken,
  // not borrowed: while this thread waits, TBB may hand it another caller's draw.
  static thread_local PassMemory kept;
  PassMemory memory = std::move(kept);

  if (memory.draws.size() < calls.size()) memory.draws.resize(calls.size());
  std::vector<PreparedDraw*> draws(calls.size());
  parallel_for_each_index(calls.size(), [&](std::size_t i) {
    draws[i] = &memory.draws[i].emplace(calls[i], framebuffer);
  });
  const DrawCounters counters = draw_prepared(framebuffer, draws, memory.batches);
  parallel_for_each_index(calls.size(), [&](std::size_t i) { memory.draws[i].reset(); });
  kept = std::move(memory);
  return counters;
}

}  // namespace ingot
