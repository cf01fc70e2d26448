// Measures how a piece of work would spread over cores that the machine does not have.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace ingot {

/// While one exists, its thread's parallel loops run on that thread alone, and each task is timed.
class LoopTimer {
 public:
  LoopTimer();
  ~LoopTimer();
  LoopTimer(const LoopTimer&) = delete;
  LoopTimer& operator=(const LoopTimer&) = delete;

  /// Null unless this thread has one.
  static LoopTimer* current();

  /// A loop inside a task counts as part of that task.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

  /// What the loops so far would take if each core took the next task as it fell idle, and nothing
  /// else were shared.
  [[nodiscard]] double ms_on(int cores) const;

 private:
  /// By loop, then by task.
  std::vector<std::vector<double>> task_ms_;
};

}  // namespace ingot
