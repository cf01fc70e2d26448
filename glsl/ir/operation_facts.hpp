// What GLSL promises of an operation, for the passes that model other GPUs.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <optional>

#include "glsl/front/operands.hpp"
#include "glsl/ir/values.hpp"

namespace ingot::glsl::ir {

/// An instruction that has been lowered.
using Results = detail::Operands<Values>;

/// `GLSLstd450Bad` if it is no built-in function.
GLSLstd450 builtin_of(const glsl::Instruction& instruction);

/// Whether its precision is that of the arithmetic that it stands for.
bool is_formula(const glsl::Instruction& instruction);

std::optional<Transcendental> family_of(GLSLstd450 builtin);

constexpr bool is_derivative(spv::Op op) {
  return op >= spv::Op::OpDPdx && op <= spv::Op::OpFwidthCoarse;
}

/// Where scalar `i` of the result is undefined, beyond what `Varier` knows.
std::optional<Mask<Trace>> undefined_where(const Results& in, std::size_t i);

}  // namespace ingot::glsl::ir
