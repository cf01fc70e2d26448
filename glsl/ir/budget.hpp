// Bounds the time and memory of lowering one stage, over all its attempts.
#pragma once

#include <cstdint>

#include "glsl/front/module.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl::ir {

class Budget {
 public:
  explicit Budget(const Module& module) : module_(module) {}

  /// Where errors will point.
  void set_line(Line line) { line_ = line; }

  /// A step takes a few nanoseconds, or keeps a byte.
  void spend(std::uint64_t steps) { check(Limit::JitSteps, steps_ += steps); }

  /// Throws InputError if `needed` is past the limit.
  void check(Limit which, std::uint64_t needed) const {
    if (!is_past_limit(which, needed)) return;
    throw limit_error(which, needed, module_.location(line_), "with its calls inlined, the shader");
  }

 private:
  const Module& module_;
  Line line_;
  std::uint64_t steps_ = 0;
};

}  // namespace ingot::glsl::ir
