// The player's place, inventory, health, message and phase.

#include <utility>

#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/level_image.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {
namespace {

/// Cells and radians a second.
constexpr float walk_speed = 3;
constexpr float turn_speed = 2.3561945F;
constexpr float pickup_radius = 0.6F;

class PlayerUpdate {
 public:
  explicit PlayerUpdate(const Resources& resources) : memory_(resources), level_(resources) {}

  Stores run() && {
    if (memory_.is_first_frame()) {
      start();
    } else {
      play();
    }
    return std::move(stores_);
  }

 private:
  [[nodiscard]] int first_phase() const {
    if (level_.is_too_large()) return Phase::too_large;
    Vec4<int> totals;
    for (int y = 0; y < level_size; ++y) totals = totals + bytes_of(memory_.texel(y, Row::census));
    if (totals[Counted::starts] == 0) return Phase::no_start;
    if (totals[Counted::keys] > max_keys) return Phase::too_many_keys;
    return totals[Counted::cats] > max_cats ? Phase::too_many_cats : Phase::playing;
  }

  void say(int message, int color, float seconds) {
    stores_.set(Variable::Message, to_float(message));
    stores_.set_word(Variable::MessageColor, color);
    stores_.set(Variable::MessageTime, seconds);
  }

  void enter(int phase) {
    stores_.set(Variable::Phase, to_float(phase));
    stores_.set(Variable::PhaseTime, 0);
  }

  void stand(const Vec2<float>& position, float heading) {
    stores_.set(Variable::PlayerX, position.x);
    stores_.set(Variable::PlayerY, position.y);
    stores_.set(Variable::Heading, heading);
  }

  void start() {
    const Vec2<int> cell = level_.find(memory_, Counted::starts, 0).value_or(Vec2<int>{});
    stand(to_float(cell) + 0.5F, to_float(bytes_of(level_.pixel(cell)).x) / 256.0F * full_turn);
    stores_.set(Variable::Health, full_health);
    for (const auto zero : {Variable::Hurt, Variable::Swing, Variable::Stride})
      stores_.set(zero, 0);
    enter(first_phase());
    say(Message::welcome, white_word, 5);
    for (int slot = 0; slot < max_keys; ++slot) stores_.put_word(slot, Row::inventory, 0);
  }

  /// Returns where the player now is.
  Vec2<float> move() {
    const float heading = mod(
        memory_[Variable::Heading] + memory_[Variable::Turn] * turn_speed * seconds_, full_turn);
    const Eye eye(memory_.player_position(), heading);
    const Vec2<float> wish{memory_[Variable::Walk], memory_[Variable::Sidestep]};
    const float pace = walk_speed * seconds_ / max(length(wish), 1.0F);
    const Vec2<float> change = (eye.forward * wish.x + eye.right * wish.y) * pace;
    const Vec2<float> position = slide(memory_, eye.position, change);

    stand(position, heading);
    stores_.set(Variable::Stride,
                fract(memory_[Variable::Stride] + distance(position, eye.position) * 0.4F));
    if (kind_at(memory_, cell_of(position + sign(change) * 0.3F)) == Kind::exit) enter(Phase::won);
    return position;
  }

  void pick_up_keys(const Vec2<float>& position) {
    for (int key = 0; key < max_keys; ++key) {
      const int color = memory_.word(key, Row::object_color);
      if (color == 0 || distance(memory_.point(key, Row::object_x), position) > pickup_radius) {
        continue;
      }
      stores_.put_word(key, Row::inventory, color);
      say(Message::picked_up, color, 2);
    }
  }

  void suffer_attacks() {
    float attacks = 0;
    for (int cat = max_keys; cat < max_objects; ++cat) {
      if (memory_.number(cat, Row::cat_windup) >= attack_seconds) attacks += 1;
    }
    if (attacks == 0) return;
    stores_.set(Variable::Health, max(memory_[Variable::Health] - attacks, 0.0F));
    stores_.set(Variable::Hurt, 0.5F);
    say(Message::scratched, white_word, 2);
    if (attacks >= memory_[Variable::Health]) enter(Phase::lost);
  }

  void play() {
    for (const Variable timer : {Variable::MessageTime, Variable::Hurt, Variable::Swing}) {
      stores_.set(timer, max(memory_[timer] - seconds_, 0.0F));
    }
    stores_.set(Variable::PhaseTime, memory_[Variable::PhaseTime] + seconds_);
    if (memory_.whole(Variable::Phase) != Phase::playing) return;

    if (memory_[Variable::Action] == 1) stores_.set(Variable::Swing, 0.3F);
    if (const int outcome = memory_.whole(Variable::Outcome); outcome != Message::nothing) {
      const int door_color = memory_.word(Variable::AimCell) | black_word;
      say(outcome, outcome == Message::broken ? white_word : door_color, 2);
    }
    const int used_slot = memory_.whole(Variable::UsedSlot);
    if (used_slot >= 0 && used_slot < max_keys) stores_.put_word(used_slot, Row::inventory, 0);
    pick_up_keys(move());
    suffer_attacks();
  }

  Memory memory_;
  LevelImage level_;
  float seconds_ = memory_[Variable::DeltaTime];
  Stores stores_;
};

}  // namespace

Stores update_player(const Resources& resources) { return PlayerUpdate(resources).run(); }

}  // namespace ingot::raycaster
