#include "raster/pipeline/draw.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <tuple>
#include <utility>

#include "raster/pipeline/binning.hpp"
#include "raster/pipeline/tile_renderer.hpp"
#include "raster/pipeline/vertex_stage.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

using namespace pipeline;  // NOLINT(google-build-using-namespace)

/// Memory that one pass leaves to the next, since fresh pages are slow to fault in.
struct Workspace {
  std::vector<WindowVertex> vertices;
  std::vector<std::uint32_t> varyings;
  std::vector<TriangleBatch> batches;
};

template <class T>
std::span<T> grow_to(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return std::span(buffer).first(size);
}

void run_vertex_stage(std::span<PreparedDraw* const> draws, Workspace& workspace,
                      WorkBudget& budget) {
  const auto varying_words = [](const PreparedDraw* draw) {
    return draw->vertex_count * draw->interface->varyings.size();
  };
  std::size_t vertex_total = 0;
  std::size_t varying_total = 0;
  for (const PreparedDraw* draw : draws) {
    vertex_total += draw->vertex_count;
    varying_total += varying_words(draw);
  }
  std::span vertices = grow_to(workspace.vertices, vertex_total);
  std::span varyings = grow_to(workspace.varyings, varying_total);

  std::vector<std::tuple<const PreparedDraw*, const PreparedPart*, int>> runs;
  for (PreparedDraw* draw : draws) {
    draw->vertices = vertices.first(draw->vertex_count);
    draw->varyings = varyings.first(varying_words(draw));
    vertices = vertices.subspan(draw->vertices.size());
    varyings = varyings.subspan(draw->varyings.size());
    for (const PreparedPart& part : draw->parts) {
      for (int first = 0; first < part.vertex_count; first += vertices_per_run) {
        runs.emplace_back(draw, &part, first);
      }
    }
  }
  parallel_for_each_index(runs.size(), [&](std::size_t i) {
    const auto [draw, part, first] = runs[i];
    budget.spend(shade_vertices(*draw, *part, first), draw->call->resources.limits);
  });
}

/// Large draws are split and small ones joined, so that every batch is about as much work.
std::vector<std::vector<TriangleRange>> split_into_batches(std::span<PreparedDraw* const> draws) {
  std::vector<std::vector<TriangleRange>> batches;
  std::size_t room = 0;
  for (const PreparedDraw* draw : draws) {
    for (const PreparedPart& part : draw->parts) {
      for (std::size_t first = 0; first < part.triangle_count();) {
        if (room == 0) {
          batches.emplace_back();
          room = TriangleBatch::capacity;
        }
        const std::size_t count = std::min(room, part.triangle_count() - first);
        batches.back().push_back({draw, &part, first, count});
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
                           Workspace& workspace) {
  DrawCounters counters;
  for (const PreparedDraw* draw : draws) counters.triangles += draw->triangle_count;
  const TileGrid grid(framebuffer.bounds(), counters.triangles);
  if (counters.triangles == 0) return counters;

  WorkBudget budget;
  run_vertex_stage(draws, workspace, budget);
  parallel_for_each_index(draws.size(), [&](std::size_t i) { draws[i]->bind_fragment_stage(); });

  const std::vector<std::vector<TriangleRange>> ranges = split_into_batches(draws);
  const std::span batches = grow_to(workspace.batches, ranges.size());
  parallel_for_each_index(batches.size(), [&](std::size_t i) { batches[i].fill(ranges[i], grid); });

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

  // Taken, not borrowed: while this thread waits, TBB may hand it another caller's draw.
  static thread_local Workspace kept;
  Workspace workspace = std::move(kept);
  const DrawCounters counters = draw_prepared(framebuffer, draws, workspace);
  kept = std::move(workspace);
  return counters;
}

}  // namespace ingot
