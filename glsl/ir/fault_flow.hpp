// The sanitizer's pass: a stage that computes what the plain one does, and reports the faults that
// can change its outputs.
#pragma once

#include "glsl/ir/fault_site.hpp"
#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"

namespace ingot::glsl::ir {

struct SanitizedStage {
  Function function;
  /// Without probes, nothing in the stage can go wrong, and the function is the plain one.
  FaultLayout layout;
};

SanitizedStage lower_sanitized(const LinkedStage& stage, const Variant& variant,
                               const FaultPlan& plan);

}  // namespace ingot::glsl::ir
