// The entities of a scenario file, and changes to them. Each reader throws InputError.
#pragma once

#include <cstddef>

#include "passes/pack/json.hpp"
#include "passes/scenario/event.hpp"

namespace ingot {

/// The index of an entity's type in `Entity::kind`.
using EntityType = std::size_t;

/// The built-in world's own mob.
AddActor world_mob();

/// All but its number and its id, which are for the caller.
AddActor read_entity(const Json& object);

/// An object of properties. The change does not throw on an entity of that type.
ActorEdit read_entity_change(const Json& properties, EntityType type);

}  // namespace ingot
