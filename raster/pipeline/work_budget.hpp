// Stops a pass whose loops have run too long.
#pragma once

#include <atomic>
#include <cstdint>

#include "raster/pipeline/loop_errors.hpp"

namespace ingot::pipeline {

class WorkBudget {
 public:
  /// Throws InputError once the pass is past its limit.
  void spend(std::uint64_t iterations, const LoopLimits& limits) {
    if (iterations == 0) return;
    const std::uint64_t before = iterations_.fetch_add(iterations, std::memory_order_relaxed);
    if (before + iterations > limits.iterations_per_pass) throw loop_budget_error(limits);
  }

 private:
  std::atomic<std::uint64_t> iterations_ = 0;
};

}  // namespace ingot::pipeline
