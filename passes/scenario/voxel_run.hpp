// Turns a voxel scenario into frames.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "passes/scenario/timeline.hpp"
#include "passes/voxel/pipeline.hpp"
#include "passes/voxel/world/terrain.hpp"

namespace ingot {

class VoxelRun {
 public:
  /// The scenario must have a voxel scene, and outlive this. Makes the world.
  explicit VoxelRun(const Scenario& scenario);

  /// Any index will do. Going back past a block edit makes the world afresh.
  voxel::LabelledFrame frame(int index, const GameClock& clock, ScreenSize size);
  /// That of the latest frame.
  [[nodiscard]] const voxel::View& view() const { return view_; }

 private:
  void make_world();

  const Scenario* scenario_;
  std::shared_ptr<voxel::Terrain> terrain_;
  std::optional<voxel::Pipeline> pipeline_;
  voxel::View view_;
  /// The first events that the view and the terrain have not seen.
  std::size_t next_event_ = 0;
  std::size_t next_edit_ = 0;
};

}  // namespace ingot
