// The uniform blocks of core draws, as the game fills them.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/core/camera.hpp"
#include "passes/pack/game_uniforms.hpp"

namespace ingot {

/// For one frame.
class CoreUniforms {
 public:
  CoreUniforms(const GameState& state, const CameraView& camera, int gui_scale);

  [[nodiscard]] Uniforms of(const Batch& batch, const CorePipelineInfo& info) const;

 private:
  struct View {
    Uniforms blocks;
    Transform model_view;
  };

  void add_section_blocks(const Batch& batch, Uniforms& blocks) const;

  GameState state_;
  View level_;
  View gui_;
};

}  // namespace ingot
