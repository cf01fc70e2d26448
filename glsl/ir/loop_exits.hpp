// Finds the code that runs on the way out of a loop, as `if (hit) { shade; break; }` does. Lanes
// leave at different times, so it is far quicker to run it once for all of them, after the loop.
#pragma once

#include <vector>

#include "glsl/front/module.hpp"

namespace ingot::glsl::ir {

/// The first blocks of the long paths from which the loop cannot be repeated, last first.
std::vector<Id> long_exits(const Module& module, const glsl::Function& function,
                           const Block& header);

}  // namespace ingot::glsl::ir
