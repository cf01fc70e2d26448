#include "raster/pipeline/loop_budget.hpp"

#include <algorithm>

#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr std::int64_t most_shares = 128;

/// Kernels do not count by loop. So the run is shaded again, and stopped halfway.
std::optional<EndlessLoop> find_long_loop(const RunResult& result, const Run& run,
                                          Resources resources, const LoopBudget::Stage& stage) {
  const std::uint64_t mean_iterations = result.iterations / (std::uint64_t{2} * run.columns);
  resources.limits.iterations_per_invocation = static_cast<std::uint32_t>(mean_iterations / 2);
  return stage.bind(resources)->shade(run).endless_loop;
}

}  // namespace

LoopBudget::LoopBudget(std::int64_t part, std::int64_t whole)
    : part_(std::max(part * most_shares, whole)), whole_(whole * most_shares) {}

void LoopBudget::spend(const RunResult& result, const Run& run, const Resources& resources,
                       const Stage& stage) {
  const LoopLimits& limits = resources.limits;
  if (const auto& endless = result.endless_loop) {
    throw InputError(endless->loop, "this loop is still running at {} after {} iterations",
                     stage.describe(endless->column, endless->row),
                     limits.iterations_per_invocation)
        .with_hint("{}", limit_hint(Limit::Loop));
  }
  iterations_ += result.iterations;
  if (static_cast<double>(iterations_) * static_cast<double>(whole_) <=
      static_cast<double>(limits.iterations_per_pass) * static_cast<double>(part_)) {
    return;
  }
  // There is none if every long invocation was discarded.
  const std::optional<EndlessLoop> culprit = find_long_loop(result, run, resources, stage);
  const EndlessLoop at = culprit.value_or(EndlessLoop{});
  throw InputError(at.loop,
                   "if it went on as around {}, the pass would run more than {} loop iterations",
                   stage.describe(at.column, at.row), limits.iterations_per_pass)
      .with_hint("{}", limit_hint(Limit::PassLoop));
}

}  // namespace ingot
