// Wires each command to the library.
#pragma once

#include <cstdint>

#include "cli/arguments.hpp"

namespace ingot::cli {

enum class ExitStatus : std::uint8_t { Fine = 0, Mismatch = 1, BadInput = 2, Fault = 3 };

ExitStatus run_command(const Arguments& arguments);

}  // namespace ingot::cli
