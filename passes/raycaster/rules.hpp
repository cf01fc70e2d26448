// The game's rules, which are the same for every texel of a pass. Each function matches the shader
// that it names in data/raycaster, bit for bit. The shaders give the reasons.
#pragma once

#include "passes/raycaster/memory.hpp"

namespace ingot::raycaster {

/// input.fsh.
Stores read_input(const Resources& resources);
/// update_map.fsh, before the level's rows.
Stores act_on_map(const Resources& resources);
/// update_player.fsh.
Stores update_player(const Resources& resources);
/// update_objects.fsh.
Stores update_objects(const Resources& resources);
/// raycast.fsh, before the rays' rows.
Stores take_aim(const Resources& resources);
/// update_globals.fsh.
Stores update_globals(const Resources& resources);

/// The `Message` that this frame's action comes to.
int outcome_of_action(const Memory& memory);

/// A pass that is nothing but its rule.
template <Stores (*rule)(const Resources&)>
class RuleFragment {
 public:
  explicit RuleFragment(const Resources& resources)
      : memory_(resources), stores_(rule(resources)) {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    out.set_rgba8(stores_.over(memory_, pixel_of(built_ins)));
  }

 private:
  Memory memory_;
  Stores stores_;
};

}  // namespace ingot::raycaster
