// The game's clock, and the uniform blocks that it gives to every shader.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/pack/game_version.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/program/resources.hpp"

namespace ingot {

/// The default of the player's setting, in texels.
inline constexpr int menu_blur_radius = 5;

struct GameClock {
  /// The age of the world, at 20 a second.
  std::int64_t ticks = 0;
  /// From 0 to 1.
  float partial_tick = 0;

  /// At `frame / fps` seconds. Exact wherever that is a whole tick.
  static GameClock at_frame(std::int64_t frame, double fps);
  /// At that age of the world, which is not negative.
  static GameClock at_ticks(double ticks);

  /// GLSL's GameTime: the fraction of a day of 24,000 ticks.
  [[nodiscard]] float game_time() const;
  /// The Time of old post effects: the fraction of a second.
  [[nodiscard]] float second_fraction() const;
};

/// What the game knows as it begins a frame.
struct GameState {
  int width = 0;
  int height = 0;
  GameClock clock;
  /// That of a clear day.
  Vec4<float> fog_color{192 / 255.0F, 216 / 255.0F, 1, 1};
  int render_distance_chunks = 12;
  /// In the world, in blocks. Only the Globals block tells shaders of it.
  Vec3<float> camera_position;
  /// `assets.packs().game()`.
  GameRules game;
};

/// The camera's block, and that block's corner minus the camera's position.
struct CameraPlace {
  Vec3<int> block;
  Vec3<float> offset;
};
CameraPlace camera_place(const GameState& state);

std::vector<std::uint32_t> globals_block(const GameState& state, const CameraPlace& camera);

struct Transform;
std::vector<std::uint32_t> projection_block(const Transform& projection);

/// Globals, Fog, Lighting, and the Projection of post passes.
Uniforms post_pass_uniforms(const GameState& state);

/// For games without blocks: `level`, with the ProjMat, ScreenSize and GameTime of post passes.
Uniforms loose_post_uniforms(const GameState& state, Uniforms level);

}  // namespace ingot
