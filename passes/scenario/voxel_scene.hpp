// A scenario's voxel world (docs/voxel.md), and what its events change.
#pragma once

#include <functional>
#include <vector>

#include "passes/voxel/settings.hpp"
#include "passes/voxel/view.hpp"
#include "passes/voxel/world/world_options.hpp"

namespace ingot {

struct VoxelScene {
  voxel::WorldOptions world;
  voxel::Settings settings;
  /// Before any event. Its size and time are each frame's own.
  voxel::View view;
  /// That make and tessellate the world; 0 for one on each core.
  int threads = 0;
};

struct ChangeVoxels {
  std::vector<voxel::BlockEdit> blocks;
  /// May be empty.
  std::function<void(voxel::View&)> edit_view;
};

}  // namespace ingot
