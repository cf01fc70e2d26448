#include "glsl/ir/variations.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <optional>

#include "glsl/front/operands.hpp"
#include "glsl/ir/values.hpp"

namespace ingot::glsl::ir {
namespace {

using Results = detail::Operands<Values>;

/// Past this factor, the error that sin is allowed leaves nothing of the product's fraction.
constexpr float least_hash_factor = 4096;

GLSLstd450 builtin_of(const glsl::Instruction& instruction) {
  return instruction.op == spv::Op::OpExtInst ? static_cast<GLSLstd450>(instruction.operands[1])
                                              : GLSLstd450Bad;
}

/// Whether its precision is that of the arithmetic that it stands for.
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

/// Where scalar `i` of the result is undefined, beyond what `Varier` knows.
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

/// Scalar `i` of a float result that is no formula's.
Float<Trace> vary_function(const Varier<Trace>& varier, const Results& in, std::size_t i) {
  using enum spv::Op;
  const auto result = Float<Trace>::from_rep(in.result()[i]);
  const spv::Op op = in.instruction().op;
  const GLSLstd450 builtin = builtin_of(in.instruction());
  if (builtin == GLSLstd450Pow) return varier.power(result, in.get(0, i), in.get(1, i));
  if (const auto family = family_of(builtin)) {
    return varier.transcendental(*family, result, in.get(0, i));
  }
  const bool is_derivative = op >= OpDPdx && op <= OpFwidthCoarse;
  if (!is_derivative || (op >= OpDPdxFine && op <= OpFwidthFine)) return result;
  const Mask<Trace> active = in.context().active();
  const Float<Trace> twist = dfdy(dfdx(in.get(0, i), active), active);
  const bool is_width = op == OpFwidth || op == OpFwidthCoarse;
  return varier.derivative(result, is_width ? abs(twist) * 2.0F : twist);
}

}  // namespace

Varier<Trace> trace_varier(const LinkedStage& stage, const Variant& variant) {
  return {memory::first_texture + static_cast<std::uint32_t>(stage.samplers.size()),
          variant.latitude};
}

Value undefined_cell(const Varier<Trace>& varier, ScalarKind kind) {
  if (kind == ScalarKind::Float) return varier.undefined_if(true, Float<Trace>()).rep();
  if (kind == ScalarKind::Bool || kind == ScalarKind::Sampler) return constant_cell<Trace>(kind, 0);
  return varier.undefined_if(true, Int<Trace>()).rep();
}

bool Variations::scrambles_a_wave(const glsl::Instruction& instruction,
                                  const Module& module) const {
  if (instruction.op != spv::Op::OpFMul && instruction.op != spv::Op::OpVectorTimesScalar) {
    return false;
  }
  const auto scrambles = [&](Id wave, Id factor) {
    return waves_.contains(wave) && module.is_constant(factor) &&
           abs(std::bit_cast<float>(module.constant(factor)[0])) >= least_hash_factor;
  };
  const std::vector<std::uint32_t>& ids = instruction.operands;
  return scrambles(ids[0], ids[1]) || scrambles(ids[1], ids[0]);
}

void Variations::execute(const glsl::Instruction& instruction, Values& values) {
  const bool rounds = varier_.is_fine() && is_formula(instruction);
  if (rounds) {
    builder_.set_rounding([&](Op op, const std::array<Value, 3>& operands) {
      const auto lane = [&](int i) { return Float<Trace>::from_rep(operands[i]); };
      return varier_.rounded(op, lane(0), lane(1), lane(2)).rep();
    });
  }
  values.execute(instruction);
  builder_.set_rounding({});
  if (family_of(builtin_of(instruction)) == Transcendental::Wave) waves_.insert(instruction.result);

  const Results in(instruction, values);
  const bool is_hash = scrambles_a_wave(instruction, in.module());
  for (std::size_t i = 0; i < in.result().size(); ++i) {
    Value& cell = in.result()[i];
    const bool is_float = builder_.function()[cell].type == Type::Float;
    if (rounds) {
      const auto result = Float<Trace>::from_rep(cell);
      cell = varier_.undefined_if(isnan(result) | is_hash, result).rep();
    } else if (is_float) {
      cell = vary_function(varier_, in, i).rep();
    }
    if (const auto undefined = undefined_where(in, i)) {
      cell = is_float ? varier_.undefined_if(*undefined, Float<Trace>::from_rep(cell)).rep()
                      : varier_.undefined_if(*undefined, Int<Trace>::from_rep(cell)).rep();
    }
  }
}

}  // namespace ingot::glsl::ir
