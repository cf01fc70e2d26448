// Fills a column of chunks from the seed: ground, water, plants, trees and cottages.
#pragma once

#include "passes/voxel/world/chunk_column.hpp"

namespace ingot::voxel {

/// Each column is made on its own, in any order. The position is in chunks.
BlockColumn generate_column(const WorldOptions& options, int chunk_x, int chunk_z);

}  // namespace ingot::voxel
