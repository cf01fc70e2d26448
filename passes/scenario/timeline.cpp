#include "passes/scenario/timeline.hpp"

#include <algorithm>
#include <utility>

#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

bool applies(const KeyRule& rule, const HeldKeys& keys) {
  const auto is_down = [&](const std::string& key) { return keys.contains(key); };
  return std::ranges::all_of(rule.held, is_down) && std::ranges::none_of(rule.not_held, is_down);
}

void switch_effect(std::vector<Reference>& effects, const SwitchEffect& command,
                   const SourceLocation& location) {
  const auto is_named = [&](const Reference& effect) { return effect.id == command.effect; };
  switch (command.verb) {
    case SwitchEffect::Verb::Add:
      if (std::ranges::none_of(effects, is_named)) effects.push_back({command.effect, location});
      break;
    case SwitchEffect::Verb::Remove:
      std::erase_if(effects, is_named);
      break;
    case SwitchEffect::Verb::Clear:
      effects.clear();
      break;
  }
}

}  // namespace

Timeline::Timeline(const Scenario& scenario, const WarningSink& warn)
    : scenario_(&scenario),
      clock_(scenario.pace, scenario.events),
      keys_(scenario.events, clock_, scenario.frames, warn) {
  rewind();
}

void Timeline::rewind() {
  moment_ = {.scene = scenario_->scene};
  if (scenario_->effects) moment_.effects = *scenario_->effects;
  frame_ = -1;
  next_event_ = 0;
  actors_.clear();
  ends_.clear();
}

const Moment& Timeline::at(int frame) {
  if (frame == frame_) return moment_;
  if (frame < frame_) rewind();
  frame_ = frame;
  const FloatEnvironment environment;
  Scene& scene = moment_.scene;
  const Vec3<float> before = scene.camera.position;

  moment_.reloaded = false;
  const std::vector<Event>& events = scenario_->events;
  for (; next_event_ < events.size() && events[next_event_].frame <= frame; ++next_event_) {
    apply(events[next_event_], frame);
  }
  for (; !ends_.empty() && ends_.begin()->first <= frame; ends_.erase(ends_.begin())) {
    actors_.erase(ends_.begin()->second);
  }

  moment_.clock = GameClock::at_ticks(clock_.ticks_at(frame));
  moment_.clock.ticks += scenario_->start_tick;
  scene.keys = keys_.held_at(frame);
  const Vec3<float>& after = scene.camera.position;
  const bool camera_moved = before.x != after.x || before.y != after.y || before.z != after.z;
  scene.entities = scenario_->scene.entities;
  for (auto& [number, live] : actors_) {
    refresh(live, camera_moved);
    if (live.shown) scene.entities.push_back(live.shown);
  }
  return moment_;
}

void Timeline::note_added(const Event& event) {
  if (const auto* change = std::get_if<KeyChange>(&event.action)) keys_.add(*change, event);
}

void Timeline::apply(const Event& event, int frame) {
  if (const auto* add = std::get_if<AddActor>(&event.action)) {
    if (add->part_of_world && !moment_.scene.world) return;
    actors_[add->number] = {.rules = add->rules, .actor = *add->actor};
    if (add->lifetime) ends_.emplace(event.frame + *add->lifetime, add->number);
  } else if (const auto* change = std::get_if<ChangeActor>(&event.action)) {
    if (const auto live = actors_.find(change->number); live != actors_.end()) {
      change->edit(live->second.actor);
      live->second.is_stale = true;
    }
  } else if (const auto* remove = std::get_if<RemoveActor>(&event.action)) {
    actors_.erase(remove->number);
  } else if (const auto* scene_change = std::get_if<ChangeScene>(&event.action)) {
    scene_change->edit(moment_.scene);
  } else if (const auto* resize = std::get_if<Resize>(&event.action)) {
    moment_.size = resize->size;
  } else if (const auto* command = std::get_if<SwitchEffect>(&event.action)) {
    switch_effect(moment_.effects, *command, event.location);
  } else if (std::holds_alternative<Reload>(event.action)) {
    moment_.reloaded = event.frame == frame;
  }
}

void Timeline::refresh(LiveActor& live, bool camera_moved) const {
  const std::vector<KeyRule>& rules = live.rules;
  std::vector<bool> applied(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) applied[i] = applies(rules[i], moment_.scene.keys);
  if (!live.is_stale && applied == live.rules_applied && !(camera_moved && live.follows_world)) {
    return;
  }

  Actor actor = live.actor;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (applied[i]) rules[i].edit(actor);
  }
  if (actor.anchored_to_world) {
    const Vec3<float>& player = moment_.scene.camera.position;
    for (int axis = 0; axis < 3; ++axis) actor.entity.position[axis] -= player[axis];
  }
  live.shown = actor.visible ? std::make_shared<const Entity>(std::move(actor.entity)) : nullptr;
  live.rules_applied = std::move(applied);
  live.follows_world = actor.anchored_to_world;
  live.is_stale = false;
}

}  // namespace ingot
