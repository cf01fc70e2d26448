// The fixed steps between the stages, from composing OIT to the copy into main.
#pragma once

#include <span>
#include <string_view>

#include "passes/voxel/render_context.hpp"

namespace ingot::voxel {

struct PostStep {
  /// It runs just before this stage's renderers.
  Stage before = Stage::Before;
  /// What its passes are labelled with, in place of a stage's and a renderer's names.
  std::string_view group;
  std::string_view name;
  /// Null if it always runs.
  bool Settings::* setting = nullptr;
  void (*render)(RenderContext&) = nullptr;
};

/// In running order.
std::span<const PostStep> post_steps();

}  // namespace ingot::voxel
