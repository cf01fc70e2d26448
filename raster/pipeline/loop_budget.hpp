// Holds a pass's loops to their limits, for both rasterizers. Each task has a budget of its own, so
// the error does not depend on the threads, and comes long before the whole pass would be spent.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "raster/program/program.hpp"

namespace ingot {

class LoopBudget {
 public:
  /// What is needed to find the loop to blame.
  struct Stage {
    /// As the kernel that ran was bound, but to other resources.
    std::function<std::unique_ptr<Kernel>(const Resources&)> bind;
    /// Names the invocation at a column and row of the run: "pixel (3, 4)" or "vertex 7".
    std::function<std::string(int, int)> describe;
  };

  /// For a task that is `part` out of the `whole` pass. It gets that share of the pass's
  /// iterations, and at least 1/128, since a pass may do all its work in one corner.
  LoopBudget(std::int64_t part, std::int64_t whole);

  static bool has_loops(const RunResult& result) {
    return result.iterations != 0 || result.endless_loop;
  }

  /// Takes what shading `run` gave. Throws InputError, at the loop's line, past either limit.
  void spend(const RunResult& result, const Run& run, const Resources& resources,
             const Stage& stage);

 private:
  std::int64_t part_;
  std::int64_t whole_;
  std::uint64_t iterations_ = 0;
};

}  // namespace ingot
