// Which keys are down in each frame of a scenario.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "passes/pack/warning.hpp"
#include "passes/scenario/event.hpp"
#include "passes/scenario/frame_clock.hpp"

namespace ingot {

class KeyTrack {
 public:
  /// `events` are in the order of their frames. Throws InputError for clicks that the frames cannot
  /// show, and warns of a press or release that none shows.
  KeyTrack(std::span<const Event> events, const FrameClock& clock, int frames,
           const WarningSink& warn);

  /// That of an event which comes after all the others of its key.
  void add(const KeyChange& change, const Event& event);

  [[nodiscard]] HeldKeys held_at(int frame) const;

 private:
  /// For each key, the frames in which it goes down, up, down and so on.
  std::map<std::string, std::vector<int>> changes_;
};

}  // namespace ingot
