// Ties errors to passes, for every back end.
#pragma once

#include "passes/frame.hpp"

namespace ingot {

/// Gives an error from deep in the pipeline the place of the pass that caused it.
template <class Action>
auto blaming(const Pass& pass, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (!error.location().file.empty()) throw;
    throw InputError(pass.location, "pass '{}': {}", pass.name, error.message())
        .with_hint("{}", error.hint());
  }
}

}  // namespace ingot
