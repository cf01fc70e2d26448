// From IR to an LLVM function that shades a run, a batch at a time.
#pragma once

#include "glsl/ir/analysis.hpp"
#include "glsl/ir/prologue.hpp"
#include "glsl/jit/kernel_abi.hpp"
#include "glsl/jit/machine.hpp"

namespace ingot::glsl::jit {

struct KernelPlan {
  const ir::Function& function;
  const ir::Analysis& analysis;
  const ir::Prologue& prologue;
  BatchShape shape;
};

/// Adds a `KernelFunction` to the module.
void emit_kernel(const KernelPlan& plan, const VectorUnit& unit, llvm::Module& module);

}  // namespace ingot::glsl::jit
