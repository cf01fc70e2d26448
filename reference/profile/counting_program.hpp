// Programs whose kernels can count the work of their invocations.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "raster/program/program.hpp"
#include "reference/profile/counters.hpp"

namespace ingot::profiler {

/// `Counters::cost` of each invocation in a run, by row and column.
using LaneCosts = std::array<std::array<std::uint64_t, max_run_columns>, 2>;

struct StageWork {
  Counters counters;
  std::vector<LineCost> lines;

  void add(const StageWork& other) {
    counters += other.counters;
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
  }
};

/// Its `shade` counts nothing.
class CountingKernel : public Kernel {
 public:
  /// As `shade`, and counts the live invocations' work. Adds to `costs`, unless that is null.
  [[nodiscard]] virtual RunResult count(const Run& run, LaneCosts* costs) const = 0;
  /// Of every `count` so far, of which none may be running.
  [[nodiscard]] virtual StageWork work() const = 0;
};

/// Every kernel of these is a `CountingKernel`.
std::shared_ptr<const Program> make_counting_program(const ProgramSource& source);
std::shared_ptr<const Program> make_counting_program(const NativeProgram& program);

inline const CountingKernel& as_counting(const Kernel& kernel) {
  return dynamic_cast<const CountingKernel&>(kernel);
}

}  // namespace ingot::profiler
