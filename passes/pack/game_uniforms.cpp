#include "passes/pack/game_uniforms.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "passes/pack/std140_writer.hpp"
#include "passes/transform.hpp"
#include "raster/math/basic.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

using Block = std::vector<std::uint32_t>;

constexpr std::int64_t ticks_per_second = 20;
constexpr std::int64_t ticks_per_day = 24000;

Block fog_block(const GameState& state) {
  constexpr float environmental_end = 1024;
  constexpr float clouds_end = 2048;
  const float reach = 16 * static_cast<float>(state.render_distance_chunks);
  const float fade_start = reach - std::clamp(reach / 10, 4.0F, 64.0F);
  Std140Writer block;
  block.put({state.fog_color.x, state.fog_color.y, state.fog_color.z, state.fog_color.w});
  for (const float distance : {0.0F, environmental_end, fade_start, reach, reach, clouds_end}) {
    block.put({distance});
  }
  return std::move(block).finish();
}

Block lighting_block() {
  Std140Writer block;
  for (const auto& [x, y, z] : {Vec3<float>{0.2F, 1, -0.7F}, Vec3<float>{-0.2F, 1, 0.7F}}) {
    const float scale = 1 / std::sqrt(x * x + (y * y + z * z));
    block.put({x * scale, y * scale, z * scale});
  }
  return std::move(block).finish();
}

Block post_projection(const GameState& state) {
  const Vec3<float> corner{static_cast<float>(state.width), static_cast<float>(state.height), 1000};
  return projection_block(Transform::orthographic({0, 0, 0.1F}, corner));
}

}  // namespace

GameClock GameClock::at_frame(std::int64_t frame, double fps) {
  const FloatEnvironment environment;
  return at_ticks(static_cast<double>(frame * ticks_per_second) / fps);
}

GameClock GameClock::at_ticks(double ticks) {
  const FloatEnvironment environment;
  // Keeps the conversion defined at any frame rate; no fraction of a tick is left long before this.
  constexpr double most_ticks = 0x1p62;
  ticks = std::min(most_ticks, ticks);
  const double whole = std::floor(ticks);
  return {static_cast<std::int64_t>(whole), static_cast<float>(ticks - whole)};
}

float GameClock::game_time() const {
  const FloatEnvironment environment;
  return (static_cast<float>(ticks % ticks_per_day) + partial_tick) / ticks_per_day;
}

float GameClock::second_fraction() const {
  const FloatEnvironment environment;
  return (static_cast<float>(ticks % ticks_per_second) + partial_tick) / ticks_per_second;
}

CameraPlace camera_place(const GameState& state) {
  const Vec3<float> corner = floor(state.camera_position);
  return {to_int(corner), corner - state.camera_position};
}

std::vector<std::uint32_t> globals_block(const GameState& state, const CameraPlace& camera) {
  constexpr float glint_alpha = 0.75F;
  constexpr int use_rgss = 0;
  const std::array screen_size{static_cast<float>(state.width), static_cast<float>(state.height)};
  Std140Writer block(state.game.packs_vec3);
  if (state.game.globals == GlobalsLayout::ScreenFirst) {
    block.put(screen_size);
    block.put({glint_alpha});
    block.put({state.clock.game_time()});
    block.put_int(menu_blur_radius);
  } else if (state.game.globals == GlobalsLayout::CameraThenScreen) {
    block.put_ints(camera.block);
    block.put_vec3(camera.offset);
    block.put(screen_size);
    block.put({glint_alpha});
    block.put({state.clock.game_time()});
    block.put_int(menu_blur_radius);
    block.put_int(use_rgss);
  } else {
    block.put_ints(camera.block);
    block.put({glint_alpha});
    block.put_vec3(camera.offset);
    block.put({state.clock.game_time()});
    block.put(screen_size);
    block.put_int(menu_blur_radius);
    block.put_int(use_rgss);
  }
  return std::move(block).finish();
}

std::vector<std::uint32_t> projection_block(const Transform& projection) {
  Std140Writer block;
  block.put(projection.elements);
  return std::move(block).finish();
}

Uniforms post_pass_uniforms(const GameState& state) {
  const FloatEnvironment environment;
  return {{"Fog", fog_block(state)},
          {"Globals", globals_block(state, camera_place(state))},
          {"Lighting", lighting_block()},
          {"Projection", post_projection(state)}};
}

Uniforms loose_post_uniforms(const GameState& state, Uniforms level) {
  const FloatEnvironment environment;
  const auto word = [](auto value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  };
  level["ProjMat"] = post_projection(state);
  level["ScreenSize"] = {word(state.width), word(state.height)};
  level["GameTime"] = {word(state.clock.game_time())};
  level.try_emplace("ModelViewMat", projection_block({}));
  return level;
}

}  // namespace ingot
