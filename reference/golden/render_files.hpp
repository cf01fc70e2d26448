// Renders a scenario to image files. Each function writes all of its files or, if it throws, none,
// and finds an unwritable `output` before it renders. It returns the files in the order drawn.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

using FileList = std::vector<std::filesystem::path>;

FileList render_last_frame(const Player& player, Backend& backend, const std::string& target,
                           const std::filesystem::path& output);

/// For "out.png": "out.0000.png", "out.0001.png" and so on.
FileList render_every_frame(const Player& player, Backend& backend, const std::string& target,
                            const std::filesystem::path& output);

/// What each pass of the last frame wrote, unused passes included: "out.00.main.png" and so on.
FileList render_every_pass(const Player& player, Backend& backend,
                           const std::filesystem::path& output);

}  // namespace ingot
