// What the built-in world gains so that a pack's core shaders can be seen at work.
#pragma once

#include <initializer_list>
#include <set>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_uniforms.hpp"

namespace ingot {

/// Each thing is there only if a pack replaces a shader or the program file that draws it.
class Exhibits {
 public:
  /// The assets must outlive it.
  explicit Exhibits(Assets& assets);

  /// With items, signs, particles and a line of chat.
  [[nodiscard]] Scene furnished(Scene scene) const;

  /// What no scene holds: shadows, glint, a block's outline and cracks, and the HUD. `batches` has
  /// those of the entities.
  void add_batches(const Scene& scene, const GameState& state, std::vector<Batch>& batches) const;

 private:
  [[nodiscard]] bool shows(std::initializer_list<CorePipeline> pipelines) const;

  Assets* assets_;
  std::set<CorePipeline> replaced_;
};

}  // namespace ingot
