// The renderers that make the standard picture.
#pragma once

#include <memory>

#include "passes/voxel/pipeline.hpp"

namespace ingot::voxel {

class Terrain;

/// Sky, terrain and overlay. Each frame's Before stage takes the terrain's finished chunks.
void add_standard_renderers(Pipeline& pipeline, const std::shared_ptr<Terrain>& terrain);

}  // namespace ingot::voxel
