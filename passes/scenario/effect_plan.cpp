#include "passes/scenario/effect_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>

#include "passes/pack/effects.hpp"

namespace ingot {
namespace {

ResourceId transparency_effect() { return {.path = "transparency"}; }
ResourceId outline_effect() { return {.path = "entity_outline"}; }

/// What the scene asks for at any time.
struct SceneSurvey {
  /// The effects that the game starts, each with its first cause.
  std::map<ResourceId, SourceLocation> started;
  bool has_geometry = false;

  void note(const Entity& entity, const SourceLocation& cause) {
    has_geometry = true;
    if (entity.glowing) started.emplace(outline_effect(), cause);
  }

  void note(const Scene& scene, const SourceLocation& cause) {
    has_geometry = has_geometry || scene.world || !scene.gui_text.empty();
    if (scene.menu_open) started.emplace(ResourceId{.path = "blur"}, cause);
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
    }
  }
  return survey;
}

/// The packs' own effect is left to the scene, if that says when it runs.
std::vector<Reference> implied_effects(const Scenario& scenario, const SceneSurvey& survey,
                                       const PackStack& packs, const SourceLocation& file) {
  const std::optional<ResourceId> effect = default_effect(packs);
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

EffectPlan plan_effects(Scenario& scenario, const PackStack& packs, const WarningSink& warn) {
  const SourceLocation file{scenario.source.string()};
  SceneSurvey survey = survey_scene(scenario, file);
  EffectPlan plan{.always = scenario.effects ? *scenario.effects
                                             : implied_effects(scenario, survey, packs, file),
                  .draws_scene = survey.has_geometry || !survey.started.empty()};
  if (!plan.draws_scene && plan.always.empty() && !scenario.effects && !scenario.graphics &&
      !scenario.stack.packs.empty()) {
    warn({file, "no-effect", "the pack has no post effect, so only the background is drawn"});
  }

  const bool something_glows = survey.started.contains(outline_effect());
  scenario.scene.graphics = scenario.graphics.value_or(scenario.scene.graphics);
  for (const Reference& effect : plan.always) {
    survey.started.erase(effect.id);
    if (effect.id == outline_effect() && !something_glows) make_world_mob_glow(scenario.events);
    if (effect.id != transparency_effect()) continue;
    if (scenario.graphics == GraphicsMode::Fancy) {
      throw InputError(effect.location, "'transparency' runs only with Fabulous graphics")
          .with_hint(R"(remove "graphics": "fancy", or this effect)");
    }
    scenario.scene.graphics = GraphicsMode::Fabulous;
  }
  for (const auto& [effect, cause] : survey.started) plan.at_times.push_back({effect, cause});
  return plan;
}

}  // namespace ingot
