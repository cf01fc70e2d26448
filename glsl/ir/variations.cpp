#include "glsl/ir/variations.hpp"

#include "glsl/ir/operation_facts.hpp"

namespace ingot::glsl::ir {
namespace {

/// Past this factor, the error that sin is allowed leaves nothing of the product's fraction.
constexpr float least_hash_factor = 4096;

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
  if (!is_derivative(op) || (op >= OpDPdxFine && op <= OpFwidthFine)) return result;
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
