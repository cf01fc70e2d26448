// The client jars that the game's launcher has downloaded. They are only ever named in hints: a
// picture never depends on what happens to be installed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "passes/pack/game_version.hpp"

namespace ingot {

/// The launcher's usual folders on Linux, macOS and Windows.
std::vector<std::filesystem::path> launcher_folders();

/// What to pass as --base for that version, given the jars under those folders.
std::string base_jar_hint(const GameVersion& game,
                          const std::vector<std::filesystem::path>& folders);

}  // namespace ingot
