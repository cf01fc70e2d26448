// The keys and the clock, with which a frame begins and ends.

#include "passes/raycaster/canvas.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {
namespace {

constexpr float longest_frame_seconds = 0.25F;
constexpr float fade_seconds = 1;
constexpr float restart_delay_seconds = 1;

/// The two keys of display -1, 0 or 1, as 0 or 1.
Vec2<float> read_display(const Image& screen, const Vec2<int>& size, int display) {
  const int x = size.x / 2 + display * (min(size.x, size.y) / 8);
  const Vec3<int> off_middle = bytes_of(screen.texel(x, size.y / 2)).xyz() - 128;
  const Vec3<int> far = abs(off_middle);
  if (far.x <= 96 || far.y <= 96 || far.z >= 24) return {};
  return {off_middle.x > 0 ? 1.0F : 0.0F, off_middle.y > 0 ? 1.0F : 0.0F};
}

float delta_time(const Memory& memory, float game_time) {
  float days = game_time - memory[Variable::LastTime];
  if (days < 0) days += 1;
  if (memory.is_first_frame() || days > 0.5F) return 0;
  return min(days * 1200.0F, longest_frame_seconds);
}

}  // namespace

Stores read_input(const Resources& resources) {
  using enum Variable;
  const Memory memory(resources);
  const Canvas canvas(resources);
  const Image screen(resources, "ScreenSampler");
  const Vec2<float> movement = read_display(screen, canvas.screen_size, -1);
  const Vec2<float> rotation = read_display(screen, canvas.screen_size, 0);
  const Vec2<float> action = read_display(screen, canvas.screen_size, 1);
  const float rightward = rotation.y - rotation.x;
  const bool sidesteps = action.y == 1;

  Stores stores;
  stores.set(DeltaTime, delta_time(memory, canvas.game_time));
  stores.set(Walk, movement.x - movement.y);
  stores.set(Sidestep, sidesteps ? rightward : 0);
  stores.set(Turn, sidesteps ? 0 : rightward);
  stores.set(ActionHeld, action.x);
  stores.set(Action, max(action.x - memory[ActionHeld], 0.0F));
  return stores;
}

Stores update_globals(const Resources& resources) {
  const Memory memory(resources);
  const int phase = memory.whole(Variable::Phase);
  const bool restarts = (phase == Phase::won || phase == Phase::lost) &&
                        memory[Variable::Action] == 1 &&
                        memory[Variable::PhaseTime] >= restart_delay_seconds;
  const float fade = min(memory[Variable::Fade] + memory[Variable::DeltaTime] / fade_seconds, 1.0F);

  Stores stores;
  stores.set(Variable::LastTime, Canvas(resources).game_time);
  stores.set(Variable::Frames, restarts ? 0 : memory[Variable::Frames] + 1);
  stores.set(Variable::Fade, restarts ? 0 : fade);
  return stores;
}

}  // namespace ingot::raycaster
