// Where everything lies in the raycaster's memory: layout.glsl in data/raycaster.
// docs/raycaster.md says what each word means.
#pragma once

#include <cstdint>

namespace ingot::raycaster {

inline constexpr int memory_size = 512;
inline constexpr int level_size = 256;
inline constexpr int max_keys = 32;
inline constexpr int max_cats = 16;
inline constexpr int max_objects = max_keys + max_cats;

inline constexpr int full_health = 5;
inline constexpr float attack_seconds = 0.8F;
inline constexpr float full_turn = 6.2831853F;
/// Colours as words, with alpha 255.
inline constexpr int black_word = 255;
inline constexpr int white_word = -1;

struct Row {
  static constexpr int variables = 0;
  static constexpr int census = 1;
  static constexpr int inventory = 2;
  static constexpr int held_slots = 3;
  static constexpr int object_x = 4;
  static constexpr int object_y = 5;
  static constexpr int object_color = 6;
  static constexpr int object_distance = 7;
  static constexpr int object_angle = 8;
  static constexpr int object_depth = 9;
  static constexpr int object_screen_x = 10;
  static constexpr int object_frame = 11;
  static constexpr int cat_goal_x = 12;
  static constexpr int cat_goal_y = 13;
  static constexpr int cat_windup = 14;
  static constexpr int cat_fright = 15;
  static constexpr int ray_depth = 16;
  static constexpr int ray_x = 17;
  static constexpr int ray_y = 18;
  static constexpr int ray_surface = 19;
  static constexpr int ray_cell = 20;
  static constexpr int ray_sprites = 21;
  static constexpr int level = 22;
};

/// Columns of `Row::variables`, by the pass that writes them.
enum class Variable : std::uint8_t {
  DeltaTime = 0,
  Walk = 1,
  Sidestep = 2,
  Turn = 3,
  ActionHeld = 4,
  Action = 5,

  Outcome = 8,
  UsedSlot = 9,

  PlayerX = 16,
  PlayerY = 17,
  Heading = 18,
  Health = 19,
  Phase = 20,
  PhaseTime = 21,
  Message = 22,
  MessageTime = 23,
  MessageColor = 24,
  Hurt = 25,
  Swing = 26,
  Stride = 27,

  KeysHeld = 32,

  AimX = 40,
  AimY = 41,
  AimCell = 42,

  LastTime = 48,
  Frames = 49,
  Fade = 50,
};

/// Those from `no_start` on are faults of the level.
struct Phase {
  static constexpr int playing = 0;
  static constexpr int won = 1;
  static constexpr int lost = 2;
  static constexpr int no_start = 3;
  static constexpr int too_many_keys = 4;
  static constexpr int too_many_cats = 5;
  static constexpr int too_large = 6;
};

/// Lines of the atlas. The first four are also the outcomes of an action.
struct Message {
  static constexpr int nothing = 0;
  static constexpr int locked = 1;
  static constexpr int opened = 2;
  static constexpr int broken = 3;
  static constexpr int picked_up = 4;
  static constexpr int scratched = 5;
  static constexpr int welcome = 6;
};

/// Of a cell, and tiles of the atlas. Those from `wall` on are solid.
struct Kind {
  static constexpr int floor = 0;
  static constexpr int carpet = 1;
  static constexpr int rubble = 2;
  static constexpr int ceiling = 3;
  static constexpr int wall = 4;
  static constexpr int cracked_wall = 7;
  static constexpr int door = 12;
  static constexpr int lamp = 13;
  static constexpr int exit = 14;
};

}  // namespace ingot::raycaster
