// The targets that the stages and the post chain share. docs/voxel-stages.md describes each.
#pragma once

#include "passes/frame.hpp"
#include "passes/voxel/settings.hpp"
#include "passes/voxel/view.hpp"

namespace ingot::voxel {

/// Each has the name of its member. One that the settings turn off is a single texel that changes
/// nothing, so that shaders need not ask.
struct Targets {
  Targets(Frame& frame, const Settings& settings, const View& view);

  TargetId main;
  TargetId scene;
  TargetId scene_depth;
  /// Red blooms, and green casts rays.
  TargetId glow;
  TargetId liquid_depth;
  TargetId shadow_far;
  TargetId shadow_near;
  TargetId oit_accum;
  TargetId oit_reveal;
  TargetId bloom;
  TargetId god_rays;
  TargetId ssao;
  TargetId luma;
  TargetId final;
};

/// RGBA8, with the view's size over `divisor`, rounded up.
Target reduced_target(std::string name, const View& view, int divisor);

}  // namespace ingot::voxel
