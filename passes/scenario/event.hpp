// What can happen in the course of a scenario.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "passes/core/scene.hpp"
#include "passes/scenario/screen_size.hpp"
#include "passes/scenario/voxel_scene.hpp"
#include "raster/support/error.hpp"

namespace ingot {

/// An entity, and what a scenario says of it that no one frame shows.
struct Actor {
  Entity entity;
  bool visible = true;
  /// Its position is from where the player starts, so that it stays behind as the camera moves.
  bool anchored_to_world = false;
};

/// A change holds only what it changes, so that many changes to a large entity stay small.
using ActorEdit = std::function<void(Actor&)>;

/// Applies while all of `held` are down and none of `not_held` is.
struct KeyRule {
  std::vector<std::string> held;
  std::vector<std::string> not_held;
  ActorEdit edit;
};

struct AddActor {
  /// Names it in later events. Lower numbers are drawn first.
  std::size_t number = 0;
  std::shared_ptr<const Actor> actor;
  /// In order, each on top of those before.
  std::vector<KeyRule> rules;
  /// In frames. For ever, if absent.
  std::optional<int> lifetime;
  /// Is there only if the built-in world is.
  bool part_of_world = false;
};

struct ChangeActor {
  std::size_t number = 0;
  ActorEdit edit;
};

struct RemoveActor {
  std::size_t number = 0;
};

/// For all of a scene but its keys and entities.
struct ChangeScene {
  std::function<void(Scene&)> edit;
};

struct KeyChange {
  std::string key;
  bool down = false;
};

/// Click k is pressed on the first frame at or after k / `rate` seconds from the event's frame
/// that follows one with the key up.
struct Clicks {
  std::string key;
  /// A second.
  double rate = 1;
  /// They end with whichever comes first of this many, the frame `until`, and the scenario's end.
  std::optional<int> count;
  std::optional<int> until;
  /// How many frames show the key down.
  int hold = 1;
};

/// How long frames last, from this one on.
struct Pace {
  double fps = 60;
  /// If there are any, they repeat in place of `fps`.
  std::vector<double> frame_times_ms;
};

/// Time that passes before this frame, on top of the length of the one before.
struct Pause {
  double ms = 0;
};

struct Resize {
  ScreenSize size;
};

/// Of the resource packs: every persistent target starts afresh.
struct Reload {};

/// As the game's /posteffect command.
struct SwitchEffect {
  enum class Verb : std::uint8_t {
    Add,  ///< It runs after those that are on, unless it is one of them.
    Remove,
    Clear,  ///< Removes them all.
  };
  Verb verb = Verb::Add;
  ResourceId effect;
};

using Action = std::variant<KeyChange, Clicks, AddActor, ChangeActor, RemoveActor, ChangeScene,
                            Pace, Pause, Resize, Reload, SwitchEffect, ChangeVoxels>;

/// Applies before its frame is drawn.
struct Event {
  int frame = 0;
  Action action;
  SourceLocation location;
};

}  // namespace ingot
