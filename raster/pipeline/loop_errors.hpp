// The errors that both rasterizers give for loops past their limits.
#pragma once

#include <string>

#include "raster/numerics.hpp"
#include "raster/support/error.hpp"

namespace ingot {

/// `invocation` is, for instance, "pixel (3, 4)" or "vertex 7".
InputError endless_loop_error(const SourceLocation& loop, const std::string& invocation,
                              const LoopLimits& limits);

InputError loop_budget_error(const LoopLimits& limits);

}  // namespace ingot
