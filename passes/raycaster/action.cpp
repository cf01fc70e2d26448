// What the action key points at, and what comes of pressing it.

#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/level_image.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {
namespace {

constexpr float action_reach = 1.75F;

/// The first slot with a key for the door that the player faces, or -1.
int fitting_slot(const Memory& memory) {
  const int color = memory.word(Variable::AimCell) | black_word;
  for (int slot = 0; slot < max_keys; ++slot) {
    if (memory.word(slot, Row::inventory) == color) return slot;
  }
  return -1;
}

}  // namespace

int outcome_of_action(const Memory& memory) {
  if (memory.is_first_frame() || memory[Variable::Action] == 0 ||
      memory.whole(Variable::Phase) != Phase::playing) {
    return Message::nothing;
  }
  if (memory.aimed_kind() == Kind::door) {
    return fitting_slot(memory) < 0 ? Message::locked : Message::opened;
  }
  return memory.aimed_kind() == Kind::cracked_wall ? Message::broken : Message::nothing;
}

Stores act_on_map(const Resources& resources) {
  const Memory memory(resources);
  const int outcome = outcome_of_action(memory);
  Stores stores;
  if (memory.is_first_frame()) LevelImage(resources).take_census(stores);
  stores.set(Variable::Outcome, to_float(outcome));
  stores.set(Variable::UsedSlot, to_float(outcome == Message::opened ? fitting_slot(memory) : -1));
  return stores;
}

Stores take_aim(const Resources& resources) {
  const Memory memory(resources);
  const Eye eye(memory);
  const Hit hit = cast_ray(memory, eye.position, broadcast<Scalar>(eye.forward), action_reach);
  const int cell = value_of(as_int(swap_bytes(cell_at(memory, hit.cell))));
  Stores stores;
  stores.set(Variable::AimX, value_of(to_float(hit.cell.x)));
  stores.set(Variable::AimY, value_of(to_float(hit.cell.y)));
  stores.set_word(Variable::AimCell, value_of(hit.depth) < action_reach ? cell : 0);
  return stores;
}

}  // namespace ingot::raycaster
