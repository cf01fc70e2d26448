// What the commands share in opening a source and in keeping their outputs off their inputs.
#pragma once

#include <filesystem>
#include <string_view>

#include "cli/arguments.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/player.hpp"

namespace ingot::cli {

void print_warning(const Warning& warning);

/// Also says what was chosen.
Player open_source(const Arguments& arguments);

/// Throws InputError if `output` is `other`, which `role` names: "the source".
void require_distinct(const std::filesystem::path& output, const std::filesystem::path& other,
                      std::string_view role);

}  // namespace ingot::cli
