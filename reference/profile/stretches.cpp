#include "reference/profile/stretches.hpp"

#include <algorithm>

#include "glsl/ir/lower.hpp"
#include "glsl/ir/values.hpp"
#include "raster/texture/traffic.hpp"

namespace ingot::profiler {
namespace {

using glsl::Block;
using glsl::Instruction;
using glsl::Module;

bool reads_texels(spv::Op op) {
  return op >= spv::Op::OpImageSampleImplicitLod && op <= spv::Op::OpImageDrefGather;
}

/// Of an instruction that is not a terminator and reads no texels.
std::uint64_t operations_of(const Instruction& instruction, const Module& module) {
  using enum spv::Op;
  const std::uint64_t results = module.type(instruction.type).size;
  switch (instruction.op) {
    case OpLoad:
    case OpStore:
    case OpAccessChain:
    case OpFunctionCall:
    case OpPhi:
    case OpCopyObject:
    case OpImage:
    case OpCompositeConstruct:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpVectorShuffle:
    case OpBitcast:
    case OpTranspose:
      return 0;
    case OpDot:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
      return results * module.type_of(instruction.operands[0]).length;
    default: {
      const glsl::Id first = instruction.operands[instruction.op == OpExtInst ? 2 : 0];
      return std::max<std::uint64_t>(results, module.type_of(first).size);
    }
  }
}

int texels_read(spv::Op op, const SamplerState& state) {
  if (op == spv::Op::OpImageFetch) return 1;
  const bool gathers = op == spv::Op::OpImageGather || op == spv::Op::OpImageDrefGather;
  return gathers ? 4 : texels_per_lookup(state);
}

/// By the label of the block that begins a trip: the loop's line. That block follows the loop's
/// test, or is its header if it has no test at the top.
std::map<glsl::Id, glsl::Line> find_loop_bodies(const Module& module) {
  std::map<glsl::Id, glsl::Line> bodies;
  for (const glsl::Function& function : module.functions()) {
    std::map<glsl::Id, glsl::Id> if_true_by_if_false;
    for (const Block& block : function.blocks) {
      const Instruction& jump = block.instructions.back();
      if (jump.op != spv::Op::OpBranchConditional) continue;
      if_true_by_if_false[jump.operands[2]] = jump.operands[1];
    }
    for (const Block& header : function.blocks) {
      if (header.continue_target == 0) continue;
      const auto test = if_true_by_if_false.find(header.merge);
      bodies[test == if_true_by_if_false.end() ? header.label : test->second] = header.loop_line;
    }
  }
  return bodies;
}

class StretchFinder {
 public:
  StretchFinder(const glsl::LinkedStage& stage, const glsl::ir::Variant& variant,
                std::vector<Stretch>& stretches)
      : stage_(stage),
        variant_(variant),
        loop_bodies_(find_loop_bodies(stage.module)),
        stretches_(stretches) {}

  void observe(const Block& block, const Instruction& instruction, glsl::ir::Builder& builder,
               glsl::ir::Values& values) {
    if (!identity_.first) identity_.first = &instruction;
    if (&instruction == &block.instructions.front()) {
      const auto loop = loop_bodies_.find(block.label);
      if (loop != loop_bodies_.end()) ++work_at(loop->second).loop_trips;
    }
    if (&instruction == &block.instructions.back()) {
      end_stretch(instruction, builder, values);
    } else if (reads_texels(instruction.op)) {
      add_fetch(instruction, values);
    } else if (const std::uint64_t operations = operations_of(instruction, stage_.module)) {
      work_at(instruction.line).operations += operations;
    }
  }

 private:
  /// A stretch's first instruction, and the bytes of its fetches, since a function may be called
  /// with several samplers.
  using Identity = std::pair<const Instruction*, std::vector<int>>;

  Counters& work_at(glsl::Line line) { return open_.lines[{line.file, line.line}]; }

  /// An array of samplers that is indexed dynamically is taken to be like the first of its type.
  void add_fetch(const Instruction& instruction, glsl::ir::Values& values) {
    const glsl::Id sampler = instruction.operands[0];
    const auto alike = std::ranges::find(stage_.samplers, stage_.module.type_of(sampler).sampler,
                                         &glsl::SamplerSlot::type);
    const auto handle = values.known_handle(values.operand(sampler)[0]);
    const std::size_t slot = handle ? *handle - 1 : alike - stage_.samplers.begin();
    int bytes = 0;
    if (slot < variant_.samplers.size()) {
      const glsl::ir::SamplerVariant& bound = variant_.samplers[slot];
      bytes = bytes_per_texel(bound.format) * texels_read(instruction.op, bound.state);
    }
    identity_.second.push_back(bytes);
    work_at(instruction.line) +=
        {.texel_fetches = 1, .bytes_read = static_cast<std::uint64_t>(bytes)};
  }

  void end_stretch(const Instruction& jump, glsl::ir::Builder& builder, glsl::ir::Values& values) {
    Stretch stretch = std::exchange(open_, {});
    Identity identity = std::exchange(identity_, {});
    glsl::ir::Value tested = 0;
    if (jump.op == spv::Op::OpBranchConditional || jump.op == spv::Op::OpSwitch) {
      stretch.branch = &jump;
      tested = values.operand(jump.operands[0])[0];
    } else if (stretch.lines.empty()) {
      return;
    }
    const auto [site, is_new] = sites_.try_emplace(std::move(identity), stretches_.size());
    if (is_new) {
      for (const auto& [line, work] : stretch.lines) stretch.cost += work.cost();
      stretches_.push_back(std::move(stretch));
    }
    builder.report(site->second, builder.constant(glsl::ir::Type::Mask, 1), tested);
  }

  const glsl::LinkedStage& stage_;
  const glsl::ir::Variant& variant_;
  std::map<glsl::Id, glsl::Line> loop_bodies_;
  std::vector<Stretch>& stretches_;
  std::map<Identity, std::uint32_t> sites_;
  Stretch open_;
  Identity identity_;
};

}  // namespace

glsl::ir::Function lower_in_stretches(const glsl::LinkedStage& stage,
                                      const glsl::ir::Variant& variant,
                                      std::vector<Stretch>& stretches) {
  StretchFinder finder(stage, variant, stretches);
  return glsl::ir::lower(stage, variant, std::bind_front(&StretchFinder::observe, &finder));
}

}  // namespace ingot::profiler
