// Algebraic rules that hold for every bit pattern, so x + 0.0 and x * 0.0 are not among them.
#pragma once

#include <array>

#include "glsl/ir/builder.hpp"

namespace ingot::glsl::ir {

bool is_commutative(Op op);

/// A cheaper value that equals `op` of the operands, or 0. Not all operands are constant, and a
/// commutative operation has its constant second.
Value simplify(Builder& builder, Op op, const std::array<Value, 3>& operands);

}  // namespace ingot::glsl::ir
