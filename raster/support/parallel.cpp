#include "raster/support/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "raster/support/float_environment.hpp"
#include "raster/support/sanitizers.hpp"

namespace ingot {

void parallel_for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
  // Indices are taken in order, so every one below a failure has been started, and none after it
  // need be. That also balances tasks of very uneven cost.
  std::atomic<std::size_t> next = 0;
  // Thousands of tasks are tiny ones, for which the threads would fight over the counter.
  const std::size_t stride = 1 + count / 1024 * 4;
  std::mutex failure_mutex;
  std::size_t failed_index = count;
  std::exception_ptr failure;

  const auto work = [&](std::size_t /*worker*/) {
    const FloatEnvironment environment;
    for (std::size_t i = next.fetch_add(stride); i < count; i = next.fetch_add(stride)) {
      try {
        for (const std::size_t end = std::min(i + stride, count); i < end; ++i) task(i);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failure_mutex);
        if (i < failed_index) {
          failed_index = i;
          failure = std::current_exception();
        }
      }
    }
  };

  const auto workers = std::min<std::size_t>(count, tbb::this_task_arena::max_concurrency());
  if (workers <= 1) {
    work(0);
  } else if (has_thread_sanitizer) {
    // The sanitizer cannot see how an uninstrumented oneTBB orders its tasks, but knows threads.
    std::vector<std::jthread> threads;
    threads.reserve(workers);
    for (std::size_t worker = 0; worker < workers; ++worker) threads.emplace_back(work, worker);
  } else {
    tbb::parallel_for(std::size_t{0}, workers, work, tbb::simple_partitioner());
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ingot
