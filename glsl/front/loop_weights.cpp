#include "glsl/front/loop_weights.hpp"

#include <map>
#include <vector>

namespace ingot::glsl {
namespace {

/// In additions, roughly.
constexpr std::uint64_t work_of_one_iteration = 16'384;
constexpr std::uint64_t work_of_a_built_in = 16;
constexpr std::uint64_t work_of_zeroing = 4;

class LoopWeigher {
 public:
  LoopWeigher(const Module& module, std::span<Function> functions)
      : module_(module), functions_(functions) {}

  /// Returns the work of running each of its instructions once, with its calls inlined.
  std::uint64_t weigh(Id id) {
    if (const auto known = work_.find(id); known != work_.end()) return known->second;
    Function& function = functions_[&module_.function(id) - functions_.data()];
    std::vector<std::uint64_t> work_before{0};
    for (const Block& block : function.blocks) {
      std::uint64_t work = work_before.back();
      for (const Instruction& instruction : block.instructions) work += work_of(instruction);
      work_before.push_back(work);
    }
    for (Block& header : function.blocks) {
      if (header.continue_target == 0) continue;
      const std::uint64_t body = work_before[module_.block_index(header.merge)] -
                                 work_before[module_.block_index(header.label)];
      header.loop_weight = static_cast<std::uint32_t>(1 + body / work_of_one_iteration);
    }
    std::uint64_t work = work_before.back();
    for (const Variable& local : function.locals) {
      work += work_of_zeroing * module_.type(local.type).size;
    }
    return work_[id] = work;
  }

 private:
  std::uint64_t work_of(const Instruction& instruction) {
    using enum spv::Op;
    const spv::Op op = instruction.op;
    if (op == OpStore) return module_.type_of(instruction.operands[1]).size;
    const std::uint64_t scalars = module_.type(instruction.type).size;
    if (op == OpFunctionCall) return scalars + weigh(instruction.operands[0]);
    const bool is_built_in =
        op == OpExtInst || (op >= OpImageSampleImplicitLod && op <= OpImageDrefGather);
    return is_built_in ? work_of_a_built_in * scalars : std::max<std::uint64_t>(scalars, 1);
  }

  const Module& module_;
  std::span<Function> functions_;
  std::map<Id, std::uint64_t> work_;
};

}  // namespace

void weigh_loops(const Module& module, std::span<Function> functions) {
  LoopWeigher(module, functions).weigh(module.entry().id);
}

}  // namespace ingot::glsl
