#include "raster/pipeline/loop_errors.hpp"

#include "raster/support/limits.hpp"

namespace ingot {

InputError endless_loop_error(const SourceLocation& loop, const std::string& invocation,
                              const LoopLimits& limits) {
  return InputError(loop, "this loop is still running at {} after {} iterations", invocation,
                    limits.iterations_per_invocation)
      .with_hint("{}", limit_hint(Limit::Loop));
}

InputError loop_budget_error(const LoopLimits& limits) {
  return InputError({}, "the shaders of one pass ran more than {} loop iterations",
                    limits.iterations_per_pass)
      .with_hint("{}", limit_hint(Limit::PassLoop));
}

}  // namespace ingot
