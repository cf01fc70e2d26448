// Values that the game's item, model, atlas and font files write alike.
#pragma once

#include <string>

#include "passes/pack/assets.hpp"
#include "passes/pack/json_reference.hpp"

namespace ingot {

/// An id without "minecraft:", which the game makes optional.
inline std::string short_id_in(const Json& id) {
  return ResourceId::split(id.as_string()).short_name();
}

}  // namespace ingot
