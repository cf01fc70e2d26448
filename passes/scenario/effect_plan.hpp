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
  /// Each once: those that are on at first, and then those that events name.
  std::vector<Reference> asked_for;
  /// The others, which the game starts by itself in some frame.
  std::vector<Reference> automatic;
};

std::optional<ResourceId> spectator_effect(SpectatedMob mob);

/// Whether an effect that the game starts by itself keeps its persistent targets while it rests.
bool keeps_targets_at_rest(const ResourceId& effect, const GameRules& game);

/// Gives a scenario that lists no effects the one that its packs imply. Also fits the scene to
/// them: Fabulous graphics for `transparency`, and a glowing mob for an `entity_outline` that would
/// have nothing to outline. Throws InputError.
EffectPlan plan_effects(Scenario& scenario, const PackStack& packs, const WarningSink& warn);

}  // namespace ingot
