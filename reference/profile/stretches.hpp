// Lowers a stage so that it reports each stretch of its source as that ends. Work is read from the
// unoptimised SPIR-V, so nothing that the JIT folds, hoists or unrolls changes a count.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"
#include "reference/profile/counters.hpp"

namespace ingot::profiler {

/// A file's number in its stage, and a line.
using LineKey = std::pair<int, int>;

/// Instructions that the same invocations run, up to a jump.
struct Stretch {
  /// What one invocation does.
  std::map<LineKey, Counters> lines;
  std::uint64_t cost = 0;
  /// The `if`, loop test or `switch` at its end, or null. The report's value is what that tests.
  const glsl::Instruction* branch = nullptr;
};

/// The sites of the reports index `stretches`, which refer to the stage.
glsl::ir::Function lower_in_stretches(const glsl::LinkedStage& stage,
                                      const glsl::ir::Variant& variant,
                                      std::vector<Stretch>& stretches);

}  // namespace ingot::profiler
