// Floods sun and block light through a column of chunks.
#pragma once

#include "passes/voxel/world/chunk_column.hpp"

namespace ingot::voxel {

/// A block changes no light further from it than this, along x or z.
inline constexpr int light_reach = max_light - 1;

/// Sun falls undimmed to the first leaves, liquid or solid block. From there, as from a glowing
/// block, light loses a level a cell, and two in leaves. The result depends on the blocks alone, so
/// an edited world is lit as a fresh one would be.
LightColumn light_column(const Neighbourhood<BlockColumn>& blocks);

}  // namespace ingot::voxel
