#include "raster/support/loop_timer.hpp"

#include <algorithm>
#include <chrono>

#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

thread_local LoopTimer* current_timer = nullptr;

}  // namespace

LoopTimer::LoopTimer() { current_timer = this; }
LoopTimer::~LoopTimer() { current_timer = nullptr; }
LoopTimer* LoopTimer::current() { return current_timer; }

void LoopTimer::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  using Clock = std::chrono::steady_clock;
  const FloatEnvironment environment;
  std::vector<double> times(count);
  current_timer = nullptr;
  Clock::time_point start = Clock::now();
  for (std::size_t i = 0; i < count; ++i) {
    task(i);
    const Clock::time_point end = Clock::now();
    times[i] = std::chrono::duration<double, std::milli>(end - start).count();
    start = end;
  }
  current_timer = this;
  task_ms_.push_back(std::move(times));
}

double LoopTimer::ms_on(int cores) const {
  double total_ms = 0;
  for (const std::vector<double>& loop : task_ms_) {
    std::vector<double> busy_ms(cores);
    for (const double ms : loop) *std::ranges::min_element(busy_ms) += ms;
    total_ms += std::ranges::max(busy_ms);
  }
  return total_ms;
}

}  // namespace ingot
