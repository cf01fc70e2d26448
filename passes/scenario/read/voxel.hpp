// The "voxel" section of a scenario file, and of its events. Each function throws InputError.
#pragma once

#include "passes/pack/json.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

/// Fills in the scenario's `voxel`, if the file has that section. Its blocks become an event.
void read_voxel_scene(const Json& root, Scenario& scenario);

/// The value of an event's "voxel".
ChangeVoxels read_voxel_change(const Json& object, const std::optional<VoxelScene>& scene);

}  // namespace ingot
