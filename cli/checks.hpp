// The commands that give verdicts (docs/testing.md).
#pragma once

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace ingot::cli {

ExitStatus run_test(const Arguments& arguments);
ExitStatus run_merge(const Arguments& arguments);
ExitStatus run_diff(const Arguments& arguments);

}  // namespace ingot::cli
