// The models of those blocks of the built-in world that a pack has changed.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "passes/items/model/baking.hpp"
#include "passes/world/blocks.hpp"

namespace ingot {

/// By `Block`, in the order that the game draws them. Absent for a block of the built-in shape.
using BlockModels = std::array<std::optional<std::vector<BakedQuad>>, block_count>;

/// Reads no file unless a pack replaces a block's model or a parent of it. A model that does not
/// load is left absent, with a warning.
BlockModels load_block_models(const Assets& assets, Atlas& atlas);

}  // namespace ingot
