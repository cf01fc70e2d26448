// --limit, which every command has.
#pragma once

#include "cli/options.hpp"

namespace ingot::cli {

void add_limit_option(Options& options);

}  // namespace ingot::cli
