#include "passes/scenario/effect_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <set>

#include "passes/pack/effects.hpp"

namespace ingot {
namespace {

ResourceId transparency_effect() { return {.path = "transparency"}; }
ResourceId menu_effect() { return {.path = "blur"}; }
ResourceId outline_effect() { return {.path = "entity_outline"}; }

/// What the scene asks for at any time.
struct SceneSurvey {
  /// The effects that the game starts, each with its first cause.
  std::map<ResourceId, SourceLocation> started;
  /// Those that events add or remove.
  std::vector<Reference> switched;
  bool has_geometry = false;

  [[nodiscard]] bool shows_anything() const {
    return has_geometry || !started.empty() || !switched.empty();
  }

  void note(const Entity& entity, const SourceLocation& cause) {
    has_geometry = true;
    if (entity.glowing) started.emplace(outline_effect(), cause);
  }

  void note(const Scene& scene, const SourceLocation& cause) {
    has_geometry = has_geometry || scene.world || !scene.gui_text.empty();
    if (scene.menu_open) started.emplace(menu_effect(), cause);
    if (const auto effect = spectator_effect(scene.spectating)) started.emplace(*effect, cause);
  }
};

SceneSurvey survey_scene(const Scenario& scenario, const SourceLocation& file) {
  SceneSurvey survey;
  if (scenario.graphics == GraphicsMode::Fabulous) survey.started[transparency_effect()] = file;
  Scene scene = scenario.scene;
  survey.note(scene, file);
  for (const auto& entity : scene.entities) survey.note(*entity, file);

  std::map<std::size_t, Actor> actors;
  for (const Event& event : scenario.events) {
    if (const auto* add = std::get_if<AddActor>(&event.action)) {
      if (add->part_of_world && !scene.world) continue;
      Actor& actor = actors[add->number] = *add->actor;
      survey.note(actor.entity, event.location);
      for (const KeyRule& rule : add->rules) {
        rule.edit(actor);
        survey.note(actor.entity, event.location);
      }
    } else if (const auto* change = std::get_if<ChangeActor>(&event.action)) {
      if (const auto actor = actors.find(change->number); actor != actors.end()) {
        change->edit(actor->second);
        survey.note(actor->second.entity, event.location);
      }
    } else if (const auto* scene_change = std::get_if<ChangeScene>(&event.action)) {
      scene_change->edit(scene);
      survey.note(scene, event.location);
    } else if (const auto* command = std::get_if<SwitchEffect>(&event.action);
               command != nullptr && command->verb != SwitchEffect::Verb::Clear) {
      survey.switched.push_back({command->effect, event.location});
    }
  }
  return survey;
}

bool adds_effects(const Scenario& scenario) {
  return std::ranges::any_of(scenario.events, [](const Event& event) {
    const auto* command = std::get_if<SwitchEffect>(&event.action);
    return command != nullptr && command->verb == SwitchEffect::Verb::Add;
  });
}

/// The packs' own effect is left to the scene or the events, if they say what runs when.
std::vector<Reference> implied_effects(const Scenario& scenario, const SceneSurvey& survey,
                                       const PackStack& packs, const SourceLocation& file) {
  std::optional<ResourceId> effect;
  if (!adds_effects(scenario)) {
    effect = default_effect(packs);
  } else if (packs.origin_of(effect_file(transparency_effect(), packs.game())) == Origin::Pack) {
    effect = transparency_effect();
  }
  if (!effect || survey.started.contains(*effect)) return {};
  if (effect == transparency_effect() && scenario.graphics) return {};
  return {{*effect, file}};
}

void make_world_mob_glow(std::vector<Event>& events) {
  for (Event& event : events) {
    auto* add = std::get_if<AddActor>(&event.action);
    if (add == nullptr || !add->part_of_world) continue;
    Actor mob = *add->actor;
    mob.entity.glowing = true;
    add->actor = std::make_shared<const Actor>(std::move(mob));
  }
}

}  // namespace

std::optional<ResourceId> spectator_effect(SpectatedMob mob) {
  switch (mob) {
    case SpectatedMob::Creeper:
      return ResourceId{.path = "creeper"};
    case SpectatedMob::Spider:
      return ResourceId{.path = "spider"};
    case SpectatedMob::Enderman:
      return ResourceId{.path = "invert"};
    case SpectatedMob::None:
      break;
  }
  return std::nullopt;
}

// The oldest games load a spectator's effect afresh each time. With /posteffect, it became one more
// entry in that command's list.
bool keeps_targets_at_rest(const ResourceId& effect, const GameRules& game) {
  const bool keeps_spectators =
      !game.has_post_effect_command && game.chain_schema != ChainSchema::InTargets;
  return keeps_spectators || effect == outline_effect() || effect == menu_effect() ||
         effect == transparency_effect();
}

EffectPlan plan_effects(Scenario& scenario, const PackStack& packs, const WarningSink& warn) {
  const SourceLocation file{scenario.source.string()};
  SceneSurvey survey = survey_scene(scenario, file);
  if (!packs.game().has_layers) survey.started.erase(transparency_effect());
  if (!packs.game().has_menu_blur) survey.started.erase(menu_effect());
  if (has_end_of_frame(packs)) survey.started[end_of_frame_effect()] = file;
  if (!scenario.effects) {
    scenario.effects = implied_effects(scenario, survey, packs, file);
    if (scenario.effects->empty() && !survey.shows_anything() && !scenario.graphics &&
        !scenario.stack.packs.empty()) {
      warn({file, "no-effect", "the pack has no post effect, so only the background is drawn"});
    }
  }

  scenario.scene.graphics = scenario.graphics.value_or(scenario.scene.graphics);
  for (const Reference& effect : *scenario.effects) {
    if (effect.id == outline_effect() && !survey.started.contains(outline_effect())) {
      make_world_mob_glow(scenario.events);
    }
    if (effect.id != transparency_effect()) continue;
    if (scenario.graphics == GraphicsMode::Fancy) {
      throw InputError(effect.location, "'transparency' runs only with Fabulous graphics")
          .with_hint(R"(remove "graphics": "fancy", or this effect)");
    }
    scenario.scene.graphics = GraphicsMode::Fabulous;
  }

  EffectPlan plan;
  std::set<ResourceId> listed;
  for (const std::vector<Reference>* effects : {&*scenario.effects, &survey.switched}) {
    for (const Reference& effect : *effects) {
      if (listed.insert(effect.id).second) plan.asked_for.push_back(effect);
    }
  }
  for (const auto& [effect, cause] : survey.started) {
    if (!listed.contains(effect)) plan.automatic.push_back({effect, cause});
  }
  return plan;
}

}  // namespace ingot
