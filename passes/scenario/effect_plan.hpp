// Which post effects a scenario runs, and when.
#pragma once

#include <optional>
#include <vector>

#include "passes/pack/assets.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

struct EffectPlan {
  /// In running order: those that the scenario lists, or else the one that its packs imply.
  std::vector<Reference> always;
  /// The others that the game starts in some frame.
  std::vector<Reference> at_times;
  /// False if no frame has more than a background and `always`.
  bool draws_scene = false;
};

std::optional<ResourceId> spectator_effect(SpectatedMob mob);

/// Also fits the scene to the effects: Fabulous graphics for `transparency`, and a glowing mob for
/// an `entity_outline` that would have nothing to outline. Throws InputError.
EffectPlan plan_effects(Scenario& scenario, const PackStack& packs, const WarningSink& warn);

}  // namespace ingot
