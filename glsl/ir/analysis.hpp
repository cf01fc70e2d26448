// Finds what a function needs to run, and where its lanes can differ.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "glsl/ir/ir.hpp"

namespace ingot::glsl::ir {

/// Of a scope or a loop.
struct RegionFacts {
  std::vector<Value> exits;
  std::vector<Value> phis;
  /// Lanes may wait at its end while others still run inside it.
  bool splits = false;
  /// Lanes may get to its end at different times, so each must keep the values that it left with.
  bool staggers = false;
  /// Some lanes may leave it for an outer scope.
  bool leaks = false;
};

struct Analysis {
  std::unordered_map<Value, RegionFacts> regions;
  /// In order.
  std::vector<Value> loops;
  /// The last instruction that looks at a neighbouring lane. If 0, helpers need not run.
  Value last_derivative = 0;
  /// Lanes may leave a loop at different times.
  bool has_divergent_loop = false;
  /// Instructions that run on vectors.
  std::size_t varying_count = 0;
  /// Whether it has a `Report`, which takes whole quads.
  bool reports = false;
};

/// Turns what is not needed into `Nop`s, and sets the rate of all else.
Analysis analyze(Function& function);

/// Whether a loop lies between an exit and its scope.
bool leaves_loop(const Function& function, Value exit);

/// The values of a phi.
std::span<const Value> incoming_of(const Function& function, const Analysis& analysis, Value phi);

}  // namespace ingot::glsl::ir
