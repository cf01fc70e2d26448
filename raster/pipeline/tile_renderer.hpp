// Draws one tile: finds covered quads, packs them into runs, shades them and merges the result.
#pragma once

#include <cstdint>
#include <span>

#include "raster/pipeline/binning.hpp"
#include "raster/pipeline/tile_targets.hpp"

namespace ingot::pipeline {

struct BinnedPass {
  const TileGrid& grid;
  std::span<const TriangleBatch> batches;
  const Attachments& attachments;
};

/// Returns the number of fragments written.
std::uint64_t render_tile(const BinnedPass& pass, int tile);

}  // namespace ingot::pipeline
