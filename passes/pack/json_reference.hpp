// An id that a JSON file gives.
#pragma once

#include "passes/pack/assets.hpp"
#include "passes/pack/json.hpp"

namespace ingot {

/// Throws InputError unless it is a string that the game accepts as an id.
inline Reference reference_in(const Json& id) {
  return {ResourceId::parse(id.as_string(), id.location()), id.location()};
}

}  // namespace ingot
