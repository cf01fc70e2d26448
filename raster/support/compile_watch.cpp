#include "raster/support/compile_watch.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constinit std::atomic<OverrunHandler> overrun_handler = nullptr;

class Watchdog {
 public:
  /// Never destroyed, since its thread runs until the process ends.
  static Watchdog& instance() {
    static auto* watchdog = new Watchdog;
    return *watchdog;
  }

  void add(const CompileWatch* watch, SourceLocation location) {
    const std::scoped_lock lock(mutex_);
    steps_[watch] = {std::move(location)};
  }

  void remove(const CompileWatch* watch) {
    const std::scoped_lock lock(mutex_);
    steps_.erase(watch);
  }

 private:
  struct Step {
    SourceLocation location;
    double seconds = 0;
  };

  Watchdog() { std::thread(&Watchdog::run, this).detach(); }

  /// Time counts only while the process gets the CPU, so a busy machine refuses nothing.
  void run() {
    constexpr std::chrono::duration<double> tick(0.25);
    while (true) {
      const std::clock_t before = std::clock();
      std::this_thread::sleep_for(tick);
      const double busy_seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
      const std::optional<InputError> error = advance(std::min(busy_seconds, tick.count()));
      if (const OverrunHandler handler = overrun_handler; error && handler) handler(*error);
    }
  }

  std::optional<InputError> advance(double seconds) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t allowed = limit_value(Limit::CompileSeconds);
    for (auto step = steps_.begin(); step != steps_.end(); ++step) {
      step->second.seconds += seconds;
      if (step->second.seconds <= static_cast<double>(allowed)) continue;
      return limit_error(Limit::CompileSeconds, allowed + 1, steps_.extract(step).mapped().location,
                         "compiling this shader");
    }
    return std::nullopt;
  }

  std::mutex mutex_;
  std::map<const CompileWatch*, Step> steps_;
};

/// Set once a step has been timed, so that a handler which is taken away leaves none behind.
constinit std::atomic<bool> has_watchdog = false;

}  // namespace

void set_overrun_handler(OverrunHandler handler) { overrun_handler = handler; }

CompileWatch::CompileWatch(SourceLocation location) {
  if (overrun_handler == nullptr) return;
  has_watchdog = true;
  Watchdog::instance().add(this, std::move(location));
}

CompileWatch::~CompileWatch() {
  if (has_watchdog) Watchdog::instance().remove(this);
}

}  // namespace ingot
