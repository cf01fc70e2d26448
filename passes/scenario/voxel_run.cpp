#include "passes/scenario/voxel_run.hpp"

#include "passes/voxel/renderers.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {

VoxelRun::VoxelRun(const Scenario& scenario) : scenario_(&scenario), view_(scenario.voxel->view) {
  make_world();
}

void VoxelRun::make_world() {
  const VoxelScene& scene = *scenario_->voxel;
  // The old world goes first, so that two never take memory at once.
  terrain_.reset();
  pipeline_.emplace(scene.settings);
  terrain_ = std::make_shared<voxel::Terrain>(scene.world, scene.threads);
  voxel::add_standard_renderers(*pipeline_, terrain_);
  next_edit_ = 0;
}

voxel::LabelledFrame VoxelRun::frame(int index, const GameClock& clock, ScreenSize size) {
  const std::vector<Event>& events = scenario_->events;
  const auto is_past = [&](std::size_t next) { return next > 0 && events[next - 1].frame > index; };
  if (is_past(next_edit_)) make_world();
  if (is_past(next_event_)) {
    view_ = scenario_->voxel->view;
    next_event_ = 0;
  }

  std::vector<voxel::BlockEdit> edits;
  for (; next_event_ < events.size() && events[next_event_].frame <= index; ++next_event_) {
    const auto* change = std::get_if<ChangeVoxels>(&events[next_event_].action);
    if (change == nullptr) continue;
    if (change->edit_view) change->edit_view(view_);
    if (change->blocks.empty() || next_event_ < next_edit_) continue;
    edits.insert(edits.end(), change->blocks.begin(), change->blocks.end());
    next_edit_ = next_event_ + 1;
  }
  terrain_->edit(edits);

  const FloatEnvironment environment;
  view_.width = size.width;
  view_.height = size.height;
  view_.seconds =
      static_cast<float>((static_cast<double>(clock.ticks) + clock.partial_tick) / ticks_a_second);
  return pipeline_->frame(view_);
}

}  // namespace ingot
