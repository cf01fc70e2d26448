// Turns a scenario's events into the state of each frame.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "passes/core/scene.hpp"
#include "passes/pack/game_uniforms.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/frame_clock.hpp"
#include "passes/scenario/key_track.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

/// All that one frame is made from.
struct Moment {
  Scene scene;
  GameClock clock;
  /// Those that are on, in running order.
  std::vector<Reference> effects;
  /// Absent until the first resize.
  std::optional<ScreenSize> size;
  /// Whether the packs were reloaded since the frame before.
  bool reloaded = false;
};

class Timeline {
 public:
  /// The scenario must outlive it; absent effects count as none. Throws InputError for clicks that
  /// the frames cannot show.
  explicit Timeline(const Scenario& scenario, const WarningSink& warn = ignore_warning);

  /// Lasts until the next call. Any frame from 0 will do. Going forward costs the events on the way
  /// and the entities that are there; going back starts over.
  const Moment& at(int frame);
  /// What `at` gave last.
  [[nodiscard]] const Moment& latest() const { return moment_; }
  /// Follows an event that has joined the scenario's, in a frame that is still to come.
  void note_added(const Event& event);

 private:
  struct LiveActor {
    std::vector<KeyRule> rules;
    Actor actor;
    /// As last shown, with the rules that then applied. Null if it was invisible.
    std::shared_ptr<const Entity> shown;
    std::vector<bool> rules_applied;
    bool is_stale = true;
    bool follows_world = false;
  };

  void rewind();
  void apply(const Event& event, int frame);
  void refresh(LiveActor& live, bool camera_moved) const;

  const Scenario* scenario_;
  FrameClock clock_;
  KeyTrack keys_;

  Moment moment_;
  int frame_ = 0;
  std::size_t next_event_ = 0;
  /// By number.
  std::map<std::size_t, LiveActor> actors_;
  /// The numbers of those with a lifetime, by the first frame without them.
  std::multimap<int, std::size_t> ends_;
};

}  // namespace ingot
