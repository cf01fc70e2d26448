// The renderers that make the standard picture.
#pragma once

#include <memory>

#include "passes/voxel/pipeline.hpp"

namespace ingot::voxel {

class Terrain;

/// The sky, the stars, the sun and the moon in Opaque, and the clouds in OIT.
void add_sky_renderers(Pipeline& pipeline);
/// Each chunk pass in its stages. Each frame's Before stage takes the terrain's finished chunks.
void add_terrain_renderers(Pipeline& pipeline, const std::shared_ptr<Terrain>& terrain);
/// The compass and the crosshair in Ortho.
void add_overlay_renderers(Pipeline& pipeline);

/// Sky and terrain, and the overlay if the settings have it.
inline void add_standard_renderers(Pipeline& pipeline, const std::shared_ptr<Terrain>& terrain) {
  add_sky_renderers(pipeline);
  add_terrain_renderers(pipeline, terrain);
  if (pipeline.settings().overlay) add_overlay_renderers(pipeline);
}

}  // namespace ingot::voxel
