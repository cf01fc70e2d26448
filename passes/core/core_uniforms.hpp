// The uniforms of core draws, as each version of the game fills them.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/core/camera.hpp"
#include "passes/core/core_rules.hpp"
#include "passes/pack/game_uniforms.hpp"

namespace ingot {

/// For one frame.
class CoreUniforms {
 public:
  CoreUniforms(const GameState& state, const CameraView& camera, int gui_scale);

  /// Blocks, or else every loose uniform that the game has a value for.
  [[nodiscard]] Uniforms of(const Batch& batch, const CorePipelineInfo& info) const;
  /// Those that do not depend on a batch, as they are while the level is drawn.
  [[nodiscard]] const Uniforms& level() const { return level_.shared; }
  /// From the world's axes to the camera's.
  [[nodiscard]] const Transform& to_view() const { return level_.model_view; }

 private:
  struct View {
    Uniforms shared;
    Transform model_view;
  };

  void add_blocks(const Batch& batch, const CorePipelineInfo& info, const Transform& model_view,
                  Uniforms& blocks) const;
  void add_section_blocks(const Batch& batch, Uniforms& blocks) const;
  void add_loose(const Batch& batch, const CorePipelineInfo& info, const Transform& model_view,
                 Uniforms& uniforms) const;

  GameState state_;
  CoreRules rules_;
  View level_;
  View gui_;
};

}  // namespace ingot
