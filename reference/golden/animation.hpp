// A run as an animated PNG, which browsers play and which loses no bit.
#pragma once

#include <filesystem>
#include <string>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

/// Every frame of the target, each for as long as the scenario's clock says, round and round. A
/// float or depth target is shown as `preview` does. If it throws InputError, it has written
/// nothing.
void render_animation(const Player& player, Backend& backend, const std::string& target,
                      const std::filesystem::path& output);

}  // namespace ingot
