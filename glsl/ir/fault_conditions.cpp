#include "glsl/ir/fault_conditions.hpp"

#include <limits>

#include "glsl/front/module_checks.hpp"
#include "raster/math/common.hpp"
#include "raster/texture/sampler.hpp"

namespace ingot::glsl::ir {
namespace {

using Conditions = std::vector<FaultCondition>;

/// Scalar `i` of each operand.
std::vector<Value> arguments_of(const Results& in, std::size_t i) {
  std::vector<Value> arguments(in.words().size());
  for (std::size_t k = 0; k < arguments.size(); ++k) arguments[k] = in.get(k, i).rep();
  return arguments;
}

Mask<Trace> is_zero_vector(const Results& in) {
  Mask<Trace> is_zero = true;
  for (std::size_t k = 0; k < in.cells(0).size(); ++k) is_zero &= in.get(0, k) == 0.0F;
  return is_zero;
}

/// A singular matrix leaves no scalar of its inverse finite.
Mask<Trace> is_singular(const Results& in) {
  const auto is_finite = [](const Float<Trace>& x) {
    return abs(x) < std::numeric_limits<float>::infinity();
  };
  Mask<Trace> singular = !is_finite(Float<Trace>::from_rep(in.result()[0]));
  for (std::size_t k = 0; k < in.cells(0).size(); ++k) singular &= is_finite(in.get(0, k));
  return singular;
}

Conditions domain_errors(const Results& in, std::size_t i) {
  const auto x = [&](std::size_t operand = 0) { return in.get(operand, i); };
  const auto outside = [&](const char* name, const Mask<Trace>& holds) {
    return Conditions{{Fault::Domain, name, holds, arguments_of(in, i)}};
  };
  // clang-format off
  switch (builtin_of(in.instruction())) {
    case GLSLstd450Pow: return outside("pow", (x() < 0.0F) | ((x() == 0.0F) & (x(1) <= 0.0F)));
    case GLSLstd450Sqrt: return outside("sqrt", x() < 0.0F);
    case GLSLstd450InverseSqrt: return outside("inversesqrt", x() <= 0.0F);
    case GLSLstd450Log: return outside("log", x() <= 0.0F);
    case GLSLstd450Log2: return outside("log2", x() <= 0.0F);
    case GLSLstd450Asin: return outside("asin", abs(x()) > 1.0F);
    case GLSLstd450Acos: return outside("acos", abs(x()) > 1.0F);
    case GLSLstd450Acosh: return outside("acosh", x() < 1.0F);
    case GLSLstd450Atanh: return outside("atanh", abs(x()) >= 1.0F);
    case GLSLstd450Atan2: return outside("atan", *undefined_where(in, i));
    case GLSLstd450FClamp: return outside("clamp", *undefined_where(in, i));
    case GLSLstd450SmoothStep: return outside("smoothstep", x() >= x(1));
    case GLSLstd450Normalize: return {{Fault::Domain, "normalize", is_zero_vector(in)}};
    case GLSLstd450MatrixInverse: return {{Fault::Domain, "inverse", is_singular(in)}};
    case GLSLstd450SClamp: return {{Fault::Domain, "clamp", in.get<std::int32_t>(1, i) > in.get<std::int32_t>(2, i)}};
    case GLSLstd450UClamp: return {{Fault::Domain, "clamp", in.get<std::uint32_t>(1, i) > in.get<std::uint32_t>(2, i)}};
    default: return {};
  }
  // clang-format on
}

Conditions arithmetic_errors(const Results& in, std::size_t i) {
  using enum spv::Op;
  const spv::Op op = in.instruction().op;
  const auto whole = [&](std::size_t operand) { return in.get<std::int32_t>(operand, i); };
  const auto by_zero = [&](const char* name) {
    return FaultCondition{Fault::DivisionByZero, name, whole(1) == 0, {}, 1};
  };
  const auto bit_range = [&](const char* name, std::size_t first) {
    const UInt<Trace> offset = as_uint(whole(first));
    const UInt<Trace> count = as_uint(whole(first + 1));
    const Mask<Trace> is_past = (offset > 32U) | (count > 32U - offset);
    return Conditions{{Fault::BitRange, name, is_past, {offset.rep(), count.rep()}, first}};
  };
  switch (op) {
    case OpFDiv:
      return {{Fault::NotANumber, "/", (in.get(0, i) == 0.0F) & (in.get(1, i) == 0.0F),
               arguments_of(in, i), 1}};
    case OpFMod:
      return {{Fault::Domain, "mod", in.get(1, i) == 0.0F, arguments_of(in, i), 1}};
    case OpConvertFToS:
    case OpConvertFToU:
      // A NaN has the fault of its own origin.
      return {{Fault::Conversion, op == OpConvertFToS ? "int" : "uint",
               *undefined_where(in, i) & !isnan(in.get(0, i)), arguments_of(in, i)}};
    case OpSDiv:
      return {by_zero("/"),
              {Fault::DivisionOverflow, "/",
               (whole(0) == std::numeric_limits<std::int32_t>::min()) & (whole(1) == -1)}};
    case OpUDiv:
      return {by_zero("/")};
    case OpUMod:
      return {by_zero("%")};
    case OpSMod: {
      // Drivers take the operands as unsigned, truncate or floor. All three may still give zero.
      const Mask<Trace> all_agree = (Int<Trace>::from_rep(in.result()[i]) == 0) &
                                    (whole(0) / whole(1) * whole(1) == whole(0));
      const Mask<Trace> differs = *undefined_where(in, i) & (whole(1) != 0) & !all_agree;
      return {by_zero("%"), {Fault::NegativeRemainder, "%", differs, arguments_of(in, i)}};
    }
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
      return {{Fault::Shift,
               op == OpShiftLeftLogical ? "<<" : ">>",
               *undefined_where(in, i) & (whole(0) != 0),
               {whole(1).rep()},
               1}};
    case OpBitFieldSExtract:
    case OpBitFieldUExtract:
      return bit_range("bitfieldExtract", 1);
    case OpBitFieldInsert:
      return bit_range("bitfieldInsert", 2);
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic: {
      const auto index = in.get<std::uint32_t>(in.words().size() - 1);
      const UInt<Trace> length = static_cast<std::uint32_t>(in.cells(0).size());
      return {{Fault::Index, "[]", index >= length, {index.rep(), length.rep()}}};
    }
    default:
      return {};
  }
}

/// Where a lane's quad is not all running with it.
Mask<Trace> is_divergent(const Results& in) {
  const Float<Trace> runs = select(in.context().active(), 1.0F, 0.0F);
  return (dfdx(runs) != 0.0F) | (dfdy(runs) != 0.0F) | (dfdy(dfdx(runs)) != 0.0F);
}

FaultCondition fetch_outside(const Results& in, const Sampler<Trace>& sampler) {
  Vec2<Int<Trace>> texel{in.get<std::int32_t>(1), 0};
  Vec2<Int<Trace>> size{sampler.size.x * sampler.size.y, 1};
  Int<Trace> level = 0;
  if (in.type(0).sampler.shape != SamplerShape::Buffer) {
    // After the mask of options come the level, and then any offset.
    texel = in.vec<2, std::int32_t>(1);
    if (in.words().size() > 3) level = in.get<std::int32_t>(3);
    if (in.words().size() > 4) texel = texel + in.vec<2, std::int32_t>(4);
    size = texture_size(sampler, level);
  }
  return {Fault::Fetch,
          "texelFetch",
          !sampling::contains(size, texel),
          {texel.x.rep(), texel.y.rep(), size.x.rep(), size.y.rep(), level.rep()}};
}

Conditions image_errors(const Results& in, std::size_t slot, const FaultPlan& plan) {
  using enum spv::Op;
  const spv::Op op = in.instruction().op;
  if (op == OpImageQueryLod) return {{Fault::Derivative, "textureQueryLod", is_divergent(in)}};
  if (op > OpImageDrefGather) return {};

  Conditions found;
  const Sampler<Trace> sampler = in.context().sampler(slot);
  if (plan.feedback.contains(in.context().stage().samplers[slot].name)) {
    found.push_back({Fault::Feedback, "", true});
  }
  if (op == OpImageFetch) found.push_back(fetch_outside(in, sampler));
  if (takes_derivative(op) && sampler.state.needs_lod()) {
    const Mask<Trace> level_matters =
        (sampler.levels > 1) | Mask<Trace>(sampler.state.min_filter != sampler.state.mag_filter);
    found.push_back({Fault::Derivative, "texture", is_divergent(in) & level_matters});
  }
  return found;
}

Conditions image_errors(const Results& in, const FaultPlan& plan) {
  Conditions found;
  const auto handle = in.get<std::uint32_t>(0);
  const std::optional<std::uint32_t> known = in.context().known_handle(handle.rep());
  const std::vector<SamplerSlot>& slots = in.context().stage().samplers;
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (known ? *known != slot + 1 : slots[slot].type != in.type(0).sampler) continue;
    for (FaultCondition& condition : image_errors(in, slot, plan)) {
      condition.holds &= handle == slot + 1;
      found.push_back(std::move(condition));
    }
  }
  return found;
}

/// Null unless each scalar of the result comes from the same scalar of the operands.
const char* componentwise_name(const glsl::Instruction& instruction) {
  using enum spv::Op;
  const spv::Op op = instruction.op;
  if (op == OpFAdd) return "+";
  if (op == OpFSub) return "-";
  if (op == OpFMul || op == OpVectorTimesScalar || op == OpMatrixTimesScalar) return "*";
  if (op == OpFDiv) return "/";
  if (op == OpFMod) return "mod";
  // clang-format off
  switch (builtin_of(instruction)) {
    case GLSLstd450FMix: return "mix";
    case GLSLstd450Fma: return "fma";
    case GLSLstd450Fract: return "fract";
    case GLSLstd450Sin: return "sin";
    case GLSLstd450Cos: return "cos";
    case GLSLstd450Tan: return "tan";
    default: return nullptr;
  }
  // clang-format on
}

/// A NaN from operands that are numbers, or that the compiler folded to a constant NaN.
Conditions new_nan(const Results& in, std::size_t i) {
  const char* name = componentwise_name(in.instruction());
  if (name == nullptr && !is_formula(in.instruction())) return {};
  Mask<Trace> is_new = isnan(Float<Trace>::from_rep(in.result()[i]));
  for (std::size_t operand = 0; operand < in.words().size(); ++operand) {
    for (std::size_t k = 0; k < (name ? 1 : in.cells(operand).size()); ++k) {
      const Float<Trace> x = in.get(operand, name ? i : k);
      if (!in.context().known_handle(x.rep())) is_new &= !isnan(x);
    }
  }
  if (name == nullptr) return {{Fault::NotANumber, "", is_new}};
  return {{Fault::NotANumber, name, is_new, arguments_of(in, i)}};
}

}  // namespace

std::vector<Id> value_operands(const Results& in) {
  using enum spv::Op;
  const spv::Op op = in.instruction().op;
  std::vector<Id> ids(in.words().begin(), in.words().end());
  if (op == OpCompositeExtract) ids.resize(1);
  if (op == OpCompositeInsert || op == OpVectorShuffle) ids.resize(2);
  if (is_image_operation(op)) {
    const bool is_gather = op == OpImageGather || op == OpImageDrefGather;
    const std::ptrdiff_t options = is_gather || in.type(0).sampler.is_shadow ? 3 : 2;
    if (options < std::ssize(ids)) ids.erase(ids.begin() + options);
  }
  return ids;
}

std::vector<FaultCondition> fault_conditions(const Results& in, std::size_t i,
                                             const FaultPlan& plan) {
  const spv::Op op = in.instruction().op;
  if (is_image_operation(op)) return image_errors(in, plan);
  if (is_derivative(op)) return {{Fault::Derivative, "", is_divergent(in)}};
  Conditions found = op == spv::Op::OpExtInst ? domain_errors(in, i) : arithmetic_errors(in, i);
  if (!plan.seeks_nan) return found;
  for (FaultCondition& nan : new_nan(in, i)) {
    for (const FaultCondition& known : found) nan.holds &= !known.holds;
    found.push_back(std::move(nan));
  }
  return found;
}

Mask<Trace> is_exact_everywhere(const Results& in, std::size_t i) {
  const auto is_whole = [](const Float<Trace>& x) { return fract(x) == 0.0F; };
  const auto is_power_of_two = [](const Float<Trace>& x) {
    return (raw_bits(x) & 0x7fffffU) == 0U;
  };
  const auto result = Float<Trace>::from_rep(in.result()[i]);
  const Mask<Trace> is_trivial = (result == 0.0F) | (result == 1.0F);
  // clang-format off
  switch (builtin_of(in.instruction())) {
    case GLSLstd450Exp2: return is_trivial | is_whole(in.get(0, i));
    case GLSLstd450Log2: return is_trivial | is_power_of_two(in.get(0, i));
    case GLSLstd450Pow: return is_trivial | (is_power_of_two(in.get(0, i)) & is_whole(in.get(1, i)));
    default: return is_trivial;
  }
  // clang-format on
}

}  // namespace ingot::glsl::ir
