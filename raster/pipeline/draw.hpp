// Draws triangles by the rules of docs/numerics.md, with the same bits at any thread count.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "raster/pipeline/state.hpp"
#include "raster/program/program.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// Distinct textures of one size; at least one. Level 0 is drawn to.
struct Framebuffer {
  std::vector<Texture*> colors;
  /// Without it every fragment passes the depth test.
  Texture* depth = nullptr;

  /// The rectangle that the attachments share. Throws InputError if they cannot be drawn to.
  [[nodiscard]] Rect bounds() const;
};

struct DrawCall {
  const Program* program = nullptr;
  const Mesh* mesh = nullptr;
  /// It holds its own copies of textures, so a draw that samples its target sees the old texels.
  Resources resources;
  DrawState state;
  /// The parts of the mesh to draw, in order, each with gl_PrimitiveID from 0. Empty means all.
  std::vector<IndexRange> ranges;

  [[nodiscard]] Rect viewport(const Rect& bounds) const { return state.viewport_in(bounds); }
};

/// What a list of draws did. The same on every machine.
struct DrawCounters {
  std::uint64_t triangles = 0;
  /// Fragments that reached a target: covered, not discarded, and past the depth test.
  std::uint64_t fragments = 0;
};

/// Runs the draws in order, on the calling thread's TBB arena. Throws InputError for a bad mesh or
/// viewport and for a loop past its limit; the targets' texels are then unspecified.
DrawCounters draw(const Framebuffer& framebuffer, std::span<const DrawCall> calls);

}  // namespace ingot
