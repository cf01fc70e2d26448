// Writes all that another renderer needs to draw one frame, and what it should get
// (docs/export.md).
#pragma once

#include <filesystem>

#include "passes/backend.hpp"
#include "passes/frame.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

/// Runs `frame` on `backend`, which holds what the frames before it left. The folder may be new,
/// empty or an earlier export. Returns the path of frame.json. Throws InputError, and changes no
/// file, for another folder or for a draw that has no GLSL.
std::filesystem::path export_frame(const Frame& frame, Backend& backend,
                                   const std::filesystem::path& folder);

/// The scenario's last frame, with every pass.
std::filesystem::path export_last_frame(const Player& player, Backend& backend,
                                        const std::filesystem::path& folder);

}  // namespace ingot
