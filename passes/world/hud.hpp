// The GUI's pictures: the hotbar, the crosshair and the shade behind a menu.
#pragma once

#include <vector>

#include "passes/core/batch.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_uniforms.hpp"

namespace ingot {

/// At the game's places and sizes, since packs find them by those.
void add_hud(Assets& assets, const GameState& state, std::vector<Batch>& batches);

Batch menu_shade_batch(Assets& assets, const GameState& state);

}  // namespace ingot
