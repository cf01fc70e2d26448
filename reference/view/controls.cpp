#include "reference/view/controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace ingot::view {
namespace {

constexpr double degrees_a_pixel = 0.15;
constexpr double blocks_a_second = 8;
/// Enough for a double click, and few enough that taps during a pause do not pile up.
constexpr int most_waiting_changes = 4;

/// The game's own defaults, and the arrows.
std::optional<std::string> keybind_of(const std::string& key) {
  static const std::map<std::string, const char*> keybinds{{"Mouse 1", "attack"},
                                                           {"Mouse 2", "pickItem"},
                                                           {"Mouse 3", "use"},
                                                           {"W", "forward"},
                                                           {"A", "left"},
                                                           {"S", "back"},
                                                           {"D", "right"},
                                                           {"Up", "forward"},
                                                           {"Left", "left"},
                                                           {"Down", "back"},
                                                           {"Right", "right"},
                                                           {"Space", "jump"},
                                                           {"Left Shift", "sneak"},
                                                           {"Left Ctrl", "sprint"},
                                                           {"Q", "drop"},
                                                           {"E", "inventory"},
                                                           {"T", "chat"},
                                                           {"Tab", "playerlist"},
                                                           {"/", "command"},
                                                           {"P", "socialInteractions"},
                                                           {"F", "swapOffhand"},
                                                           {"C", "saveToolbarActivator"},
                                                           {"X", "loadToolbarActivator"},
                                                           {"L", "advancements"},
                                                           {"G", "quickActions"},
                                                           {"F2", "screenshot"},
                                                           {"F5", "togglePerspective"},
                                                           {"F11", "fullscreen"}};
  if (key.size() == 1 && key[0] >= '1' && key[0] <= '9') return "key.hotbar." + key;
  const auto found = keybinds.find(key);
  if (found == keybinds.end()) return std::nullopt;
  return std::string("key.") + found->second;
}

/// A recording holds the result, so no pixel depends on how it was computed. Thousandths keep
/// that file short.
float tidied(double value, double limit) {
  return static_cast<float>(std::round(std::clamp(value, -limit, limit) * 1000) / 1000) + 0.0F;
}

}  // namespace

void Controls::set_key(const std::string& key, bool is_down) {
  const std::optional<std::string> name = keybind_of(key);
  if (!name) return;
  Keybind& keybind = keybinds_[*name];
  const bool was_down = !keybind.keys_down.empty();
  if (is_down) {
    keybind.keys_down.insert(key);
  } else {
    keybind.keys_down.erase(key);
  }
  if (was_down == keybind.keys_down.empty()) ++keybind.changes;
  if (keybind.changes > most_waiting_changes) keybind.changes -= 2;
}

void Controls::turn(int x, int y) {
  turn_x_ += x;
  turn_y_ += y;
}

HeldKeys Controls::next_keys() {
  HeldKeys held;
  for (auto& [name, keybind] : keybinds_) {
    if (keybind.changes > 0) {
      --keybind.changes;
      keybind.is_shown_down = !keybind.is_shown_down;
    }
    if (keybind.is_shown_down) held.insert(name);
  }
  return held;
}

std::optional<SceneCamera> Controls::steer(SceneCamera camera, const HeldKeys& keys,
                                           double seconds) {
  const auto axis = [&](const char* plus, const char* minus) {
    return static_cast<int>(keys.contains(plus)) - static_cast<int>(keys.contains(minus));
  };
  const int forward = axis("key.forward", "key.back");
  const int right = axis("key.right", "key.left");
  const int up = axis("key.jump", "key.sneak");
  if (turn_x_ == 0 && turn_y_ == 0 && forward == 0 && right == 0 && up == 0) return std::nullopt;

  camera.yaw =
      tidied(std::remainder(camera.yaw + degrees_a_pixel * std::exchange(turn_x_, 0), 360), 180);
  camera.pitch = tidied(camera.pitch + degrees_a_pixel * std::exchange(turn_y_, 0), 90);
  const double step = blocks_a_second * seconds * (keys.contains("key.sprint") ? 4 : 1);
  const double sine = std::sin(camera.yaw * std::numbers::pi / 180);
  const double cosine = std::cos(camera.yaw * std::numbers::pi / 180);
  // Yaw 0 faces +z, with -x on the right.
  constexpr double farthest = 1e6;
  Vec3<float>& at = camera.position;
  at = {tidied(at.x - step * (forward * sine + right * cosine), farthest),
        tidied(at.y + step * up, farthest),
        tidied(at.z + step * (forward * cosine - right * sine), farthest)};
  return camera;
}

}  // namespace ingot::view
