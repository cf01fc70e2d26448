// Ties errors to passes, for every back end.
#pragma once

#include "passes/frame.hpp"

namespace ingot {

/// Throws what is being handled again, naming the pass. An InputError without a place gets the
/// pass's. Whatever else a stage throws is nested in a std::runtime_error.
[[noreturn]] void rethrow_blaming(const Pass& pass);

template <class Action>
auto blaming(const Pass& pass, const Action& action) {
  try {
    return action();
  } catch (...) {
    rethrow_blaming(pass);
  }
}

}  // namespace ingot
