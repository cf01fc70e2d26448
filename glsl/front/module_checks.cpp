#include "glsl/front/module_checks.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <map>

#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

using enum spv::Op;

bool is_supported(spv::Op op) {
  // clang-format off
  static constexpr auto ranges = std::to_array<std::pair<spv::Op, spv::Op>>({
      {OpLoad, OpStore}, {OpVectorExtractDynamic, OpTranspose},
      {OpImageSampleImplicitLod, OpImageDrefGather}, {OpImageQuerySizeLod, OpImageQueryLevels},
      {OpConvertFToU, OpConvertUToF}, {OpSNegate, OpUMod}, {OpFMod, OpSMulExtended},
      {OpAny, OpIsInf}, {OpLogicalEqual, OpFOrdEqual}, {OpShiftRightLogical, OpBitCount},
      {OpDPdx, OpFwidthCoarse}, {OpBranch, OpUnreachable}});
  static constexpr std::array singles{
      OpExtInst, OpFunctionCall, OpAccessChain, OpImage, OpBitcast, OpSMod, OpPhi,
      OpFUnordNotEqual, OpFOrdLessThan, OpFOrdGreaterThan, OpFOrdLessThanEqual,
      OpFOrdGreaterThanEqual};
  // clang-format on
  return std::ranges::any_of(ranges,
                             [&](auto range) { return op >= range.first && op <= range.second; }) ||
         std::ranges::count(singles, op) > 0;
}

/// What a function costs with its calls inlined.
struct Cost {
  std::uint64_t instructions = 0;
  std::uint64_t scalars = 0;
  /// Of the deepest chain of calls, this function's included.
  std::uint64_t local_scalars = 0;
  int depth = 0;
  bool is_complete = false;
};

class LimitChecker {
 public:
  explicit LimitChecker(const Module& module) : module_(module) {}

  void check() {
    std::uint64_t scalars = cost_of(module_.entry(), {}, 0).local_scalars;
    for (const Variable& global : module_.globals()) {
      if (global.used && global.storage == Storage::Private) note_variable(global, scalars);
    }
    if (is_past_limit(Limit::VariableBytes, 4 * scalars)) {
      throw limit_error(
          Limit::VariableBytes, 4 * scalars, module_.location(largest_->first_use),
          fmt::format("for '{}' and its other variables, one invocation", largest_->name));
    }
  }

 private:
  void note_variable(const Variable& variable, std::uint64_t& scalars) {
    const std::uint32_t size = module_.type(variable.type).size;
    scalars += size;
    if (largest_ == nullptr || size > module_.type(largest_->type).size) largest_ = &variable;
  }

  void check_depth(int depth, Line call) const {
    if (!is_past_limit(Limit::ShaderNesting, depth)) return;
    throw limit_error(Limit::ShaderNesting, depth, module_.location(call), "the nesting of calls");
  }

  const Cost& cost_of(const Function& function, Line call, int depth) {
    check_depth(depth, call);
    const auto [entry, is_new] = costs_.try_emplace(function.id);
    Cost& cost = entry->second;
    if (!is_new && !cost.is_complete) {
      throw InputError(module_.location(call), "recursion: this calls '{}', which is still running",
                       function.name)
          .with_hint("GLSL has no recursion; use a loop");
    }
    if (!is_new) return cost;
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) add(instruction, depth, cost);
    }
    for (const Variable& local : function.locals) note_variable(local, cost.local_scalars);
    cost.is_complete = true;
    return cost;
  }

  void add(const Instruction& instruction, int depth, Cost& cost) {
    ++cost.instructions;
    cost.scalars += module_.type(instruction.type).size;
    if (instruction.op == OpStore) cost.scalars += module_.type_of(instruction.operands[1]).size;
    if (instruction.op == OpFunctionCall) {
      const Cost& callee =
          cost_of(module_.function(instruction.operands[0]), instruction.line, depth + 1);
      cost.instructions += callee.instructions;
      cost.scalars += callee.scalars + callee.local_scalars;
      cost.local_scalars = std::max(cost.local_scalars, callee.local_scalars);
      cost.depth = std::max(cost.depth, callee.depth + 1);
      check_depth(cost.depth, instruction.line);
    }
    const auto check_cost = [&](Limit which, std::uint64_t needed) {
      if (!is_past_limit(which, needed)) return;
      throw limit_error(which, needed, module_.location(instruction.line),
                        "with its calls inlined, the shader");
    };
    check_cost(Limit::InlinedInstructions, cost.instructions);
    check_cost(Limit::InlinedValues, cost.scalars);
  }

  const Module& module_;
  std::map<Id, Cost> costs_;
  const Variable* largest_ = nullptr;
};

}  // namespace

void check_supported(const Module& module, const Instruction& instruction) {
  const auto refuse = [&](std::string_view what) {
    throw InputError(module.location(instruction.line), "{} is not supported", what)
        .with_hint("docs/glsl.md lists what is")
        .with_kind(ErrorKind::Unsupported);
  };
  const spv::Op op = instruction.op;
  if (!is_supported(op)) {
    refuse(fmt::format("this operation (SPIR-V opcode {})", static_cast<unsigned>(op)));
  }
  if (op == OpExtInst && instruction.operands[1] >= GLSLstd450InterpolateAtCentroid) {
    refuse("interpolating at a centroid, sample or offset");
  }
  if ((op == OpImageGather || op == OpImageQueryLod) &&
      module.type_of(instruction.operands[0]).sampler.shape == SamplerShape::Cube) {
    refuse("textureGather or textureQueryLod on a cube map");
  }
}

void check_limits(const Module& module) { LimitChecker(module).check(); }

bool is_supported(spv::BuiltIn built_in) {
  using enum spv::BuiltIn;
  static constexpr std::array supported{Position,    PointSize,  VertexId,  InstanceId, PrimitiveId,
                                        FrontFacing, PointCoord, FragCoord, FragDepth};
  return std::ranges::count(supported, built_in) > 0;
}

bool takes_derivative(spv::Op op) {
  return (op >= OpDPdx && op <= OpFwidthCoarse) || op == OpImageQueryLod ||
         op == OpImageSampleImplicitLod || op == OpImageSampleDrefImplicitLod ||
         op == OpImageSampleProjImplicitLod || op == OpImageSampleProjDrefImplicitLod;
}

}  // namespace ingot::glsl
