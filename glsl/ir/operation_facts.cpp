#include "glsl/ir/operation_facts.hpp"

namespace ingot::glsl::ir {

GLSLstd450 builtin_of(const glsl::Instruction& instruction) {
  return instruction.op == spv::Op::OpExtInst ? static_cast<GLSLstd450>(instruction.operands[1])
                                              : GLSLstd450Bad;
}

bool is_formula(const glsl::Instruction& instruction) {
  using enum spv::Op;
  static constexpr std::array operations{OpFAdd,
                                         OpFSub,
                                         OpFMul,
                                         OpFDiv,
                                         OpFMod,
                                         OpDot,
                                         OpOuterProduct,
                                         OpVectorTimesScalar,
                                         OpMatrixTimesScalar,
                                         OpVectorTimesMatrix,
                                         OpMatrixTimesVector,
                                         OpMatrixTimesMatrix};
  static constexpr std::array builtins{
      GLSLstd450Radians,  GLSLstd450Degrees,    GLSLstd450Sqrt,        GLSLstd450InverseSqrt,
      GLSLstd450FMix,     GLSLstd450SmoothStep, GLSLstd450Fma,         GLSLstd450Length,
      GLSLstd450Distance, GLSLstd450Normalize,  GLSLstd450FaceForward, GLSLstd450Reflect,
      GLSLstd450Refract,  GLSLstd450Cross,      GLSLstd450Determinant, GLSLstd450MatrixInverse};
  return std::ranges::count(operations, instruction.op) +
             std::ranges::count(builtins, builtin_of(instruction)) >
         0;
}

std::optional<Transcendental> family_of(GLSLstd450 builtin) {
  // clang-format off
  switch (builtin) {
    case GLSLstd450Sin: case GLSLstd450Cos: return Transcendental::Wave;
    case GLSLstd450Tan: return Transcendental::Tangent;
    case GLSLstd450Asin: case GLSLstd450Acos: case GLSLstd450Atan: case GLSLstd450Atan2: return Transcendental::Arc;
    case GLSLstd450Exp: case GLSLstd450Exp2: return Transcendental::Exponential;
    case GLSLstd450Log: case GLSLstd450Log2: return Transcendental::Logarithm;
    case GLSLstd450Sinh: case GLSLstd450Cosh: case GLSLstd450Tanh:
    case GLSLstd450Asinh: case GLSLstd450Acosh: case GLSLstd450Atanh: return Transcendental::Hyperbolic;
    default: return std::nullopt;
  }
  // clang-format on
}

std::optional<Mask<Trace>> undefined_where(const Results& in, std::size_t i) {
  using enum spv::Op;
  const auto real = [&](std::size_t operand) { return in.get(operand, i); };
  const auto whole = [&](std::size_t operand) { return in.get<std::int32_t>(operand, i); };
  const GLSLstd450 builtin = builtin_of(in.instruction());
  if (builtin == GLSLstd450Atan2) return (real(0) == 0.0F) & (real(1) == 0.0F);
  if (builtin == GLSLstd450FClamp) return real(1) > real(2);
  // clang-format off
  switch (in.instruction().op) {
    case OpVectorExtractDynamic:
      if (in.result_type().kind == ScalarKind::Bool) return std::nullopt;
      return as_uint(whole(1)) >= static_cast<std::uint32_t>(in.cells(0).size());
    case OpSDiv: case OpUDiv: case OpUMod: return whole(1) == 0;
    case OpSMod: return (whole(0) < 0) | (whole(1) <= 0);
    case OpShiftLeftLogical: case OpShiftRightLogical: case OpShiftRightArithmetic: return as_uint(whole(1)) >= 32U;
    case OpConvertFToS: return !((real(0) >= -0x1p31F) & (real(0) < 0x1p31F));
    case OpConvertFToU: return !((real(0) > -1.0F) & (real(0) < 0x1p32F));
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace ingot::glsl::ir
