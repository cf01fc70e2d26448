// A saved state as a file: a zip of a JSON manifest and raw texels (docs/saved-state.md).
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "passes/pack/file.hpp"
#include "passes/scenario/saved_state.hpp"

namespace ingot {

inline constexpr int state_format_version = 1;

/// The file's bytes. Throws InputError past the limit.
std::string encode_state(const SavedState& state);

/// Throws InputError for a file that is damaged, of another version or no saved state.
SavedState read_state(const std::filesystem::path& file);

}  // namespace ingot
