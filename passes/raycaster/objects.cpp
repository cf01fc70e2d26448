// The keys, the cats and the list of slots that hold a key.

#include <utility>

#include "passes/raycaster/canvas.hpp"
#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/level_image.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {
namespace {

/// In cells, and cells a second.
constexpr float cat_sight = 10;
constexpr float cat_speed = 1.8F;
constexpr float cat_reach = 1.25F;
constexpr float cat_stops_at = 1;
constexpr float shoo_reach = 1.75F;

/// Frames of the atlas, after the key's eight.
constexpr int cat_walks = 8;
constexpr int cat_pounces = 12;
constexpr int cat_sits = 13;
constexpr int cat_flees = 14;

class ObjectUpdate {
 public:
  explicit ObjectUpdate(const Resources& resources)
      : memory_(resources), level_(resources), canvas_(resources) {}

  Stores run() && {
    list_held_slots();
    const bool is_playing = memory_.whole(Variable::Phase) == Phase::playing;
    for (int object = 0; object < max_objects; ++object) {
      if (memory_.is_first_frame()) {
        create(object);
      } else if (is_playing && memory_.word(object, Row::object_color) != 0) {
        object < max_keys ? update_key(object) : update_cat(object);
      }
    }
    return std::move(stores_);
  }

 private:
  void list_held_slots() {
    int count = 0;
    for (int slot = 0; slot < max_keys; ++slot) {
      stores_.put(slot, Row::held_slots, -1);
      if (memory_.word(slot, Row::inventory) == 0) continue;
      stores_.put(count++, Row::held_slots, to_float(slot));
    }
    stores_.set(Variable::KeysHeld, to_float(count));
  }

  void place(int object, const Vec2<float>& position, int frame) {
    const Vec2<float> offset = position - eye_.position;
    const float depth = dot(offset, eye_.forward);
    const float side = dot(offset, eye_.right);
    stores_.put_point(object, Row::object_x, position);
    stores_.put(object, Row::object_distance, length(offset));
    stores_.put(object, Row::object_angle, atan2(side, depth));
    stores_.put(object, Row::object_depth, depth);
    stores_.put(object, Row::object_screen_x,
                canvas_.center.x + side / max(depth, 0.01F) * canvas_.focal_length);
    stores_.put(object, Row::object_frame, to_float(frame));
  }

  void create(int object) {
    for (int row = Row::object_x; row <= Row::cat_fright; ++row) stores_.put_word(object, row, 0);
    const bool is_key = object < max_keys;
    const auto cell = is_key ? level_.find(memory_, Counted::keys, object)
                             : level_.find(memory_, Counted::cats, object - max_keys);
    if (!cell) return;
    const int color = static_cast<int>(swap_bytes(level_.pixel(*cell))) | black_word;
    stores_.put_word(object, Row::object_color, color);
    place(object, to_float(*cell) + 0.5F, is_key ? key_frame_ : cat_sits);
    if (!is_key) stores_.put_point(object, Row::cat_goal_x, to_float(*cell) + 0.5F);
  }

  void update_key(int key) {
    if (memory_.word(key, Row::inventory) != 0) stores_.put_word(key, Row::object_color, 0);
    place(key, memory_.point(key, Row::object_x), key_frame_);
  }

  void update_cat(int cat) {
    const float seconds = memory_[Variable::DeltaTime];
    Vec2<float> position = memory_.point(cat, Row::object_x);
    const float gap = max(distance(eye_.position, position), 0.001F);
    const Vec2<float> toward = (eye_.position - position) / gap;
    const bool sees =
        gap < cat_sight &&
        value_of(cast_ray(memory_, position, broadcast<Scalar>(toward), gap).depth) == gap;
    const Vec2<float> goal = sees ? eye_.position : memory_.point(cat, Row::cat_goal_x);

    const bool shooed = memory_[Variable::Action] == 1 && sees && gap < shoo_reach &&
                        abs(memory_.number(cat, Row::object_angle)) < 0.6F;
    const float fright = shooed ? 2 : max(memory_.number(cat, Row::cat_fright) - seconds, 0.0F);
    float windup = 0;
    if (fright == 0 && sees && gap < cat_reach) {
      windup = memory_.number(cat, Row::cat_windup);
      windup = (windup >= attack_seconds ? windup - attack_seconds : windup) + seconds;
    }

    const float remaining = distance(goal, position);
    const float spare = sees ? remaining - cat_stops_at : remaining;
    int frame = cat_sits;
    if (fright > 0) {
      position = slide(memory_, position, -toward * (cat_speed * seconds));
      frame = cat_flees + canvas_.animation_frame(10, 2);
    } else if (spare > 0.01F) {
      const float share = min(cat_speed * seconds, spare) / remaining;
      position = slide(memory_, position, (goal - position) * share);
      frame = cat_walks + canvas_.animation_frame(8, 4);
    }
    place(cat, position, windup > 0.5F ? cat_pounces : frame);
    stores_.put_point(cat, Row::cat_goal_x, goal);
    stores_.put(cat, Row::cat_windup, windup);
    stores_.put(cat, Row::cat_fright, fright);
  }

  Memory memory_;
  LevelImage level_;
  Canvas canvas_;
  Eye eye_{memory_};
  int key_frame_ = canvas_.animation_frame(10, 8);
  Stores stores_;
};

}  // namespace

Stores update_objects(const Resources& resources) { return ObjectUpdate(resources).run(); }

}  // namespace ingot::raycaster
