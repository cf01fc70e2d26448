// Turns a keyboard and a mouse, which change at any time, into the input of each frame.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "passes/core/scene.hpp"

namespace ingot::view {

class Controls {
 public:
  /// Takes a `WindowEvent::key`, and ignores one that the game does not use.
  void set_key(const std::string& key, bool is_down);
  /// In pixels of the mouse, right and down.
  void turn(int x, int y);

  /// The keybinds that are down in the next frame. Each changes at most once a frame, so a tap
  /// between two frames is still seen.
  HeldKeys next_keys();

  /// The camera after the turns since the last call, and after flying for that long as `keys` say.
  /// Nothing if it stays.
  std::optional<SceneCamera> steer(SceneCamera camera, const HeldKeys& keys, double seconds);

 private:
  struct Keybind {
    /// Several keys may have one keybind.
    std::set<std::string> keys_down;
    bool is_shown_down = false;
    /// Those that no frame has shown yet.
    int changes = 0;
  };

  std::map<std::string, Keybind> keybinds_;
  int turn_x_ = 0;
  int turn_y_ = 0;
};

}  // namespace ingot::view
