// How loops count toward their limits, for both executors. A repeat of a very long body counts as
// several iterations, so that an endless loop is stopped after about the same work whatever it
// holds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "glsl/front/module.hpp"

namespace ingot::glsl {

/// Sets `Block::loop_weight` in the module's `functions`. It must have passed `check_limits`.
void weigh_loops(const Module& module, std::span<Function> functions);

/// Where a helper invocation's count starts. One that never ends fails nothing, so it must be
/// stopped sooner than a real one: a frame can have millions.
constexpr std::uint32_t first_helper_iteration(std::uint32_t iteration_limit) {
  constexpr std::uint32_t most_helper_iterations = 65'536;
  return iteration_limit - std::min(iteration_limit, most_helper_iterations);
}

}  // namespace ingot::glsl
