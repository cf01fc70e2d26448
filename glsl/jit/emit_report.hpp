// The call from compiled code to the host's `Listener`.
#pragma once

#include "glsl/jit/batch_values.hpp"

namespace ingot::glsl::jit {

/// Calls the host if the report's mask holds in any of `running`. The batch must be whole quads,
/// from `first_column` on.
void emit_report(VectorBuilder& builder, BatchValues& values, const ir::Function& function,
                 ir::Value report, const Parts& running, llvm::Value* first_column);

}  // namespace ingot::glsl::jit
