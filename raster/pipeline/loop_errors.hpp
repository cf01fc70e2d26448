// The errors that both rasterizers give for loops past their limits.
#pragma once

#include <string>

#include "raster/numerics.hpp"
#include "raster/support/error.hpp"

namespace ingot {

/// `invocation` is, for instance, "pixel (3, 4)" or "vertex 7".
inline InputError endless_loop_error(const SourceLocation& loop, const std::string& invocation,
                                     const LoopLimits& limits) {
  return InputError(loop, "this loop is still running at {} after {} iterations", invocation,
                    limits.iterations_per_invocation)
      .with_hint("make sure that it ends for every input");
}

inline InputError loop_budget_error(const LoopLimits& limits) {
  return InputError({}, "the shaders of one pass ran more than {} loop iterations",
                    limits.iterations_per_pass)
      .with_hint("shorten the loops, or render at a smaller size");
}

}  // namespace ingot
