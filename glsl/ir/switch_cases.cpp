#include "glsl/ir/switch_cases.hpp"

#include <algorithm>
#include <map>

namespace ingot::glsl::ir {

std::vector<std::vector<Case>> case_groups(const Module& module, const glsl::Function& function,
                                           const Block& header) {
  const std::vector<std::uint32_t>& operands = header.instructions.back().operands;
  std::map<std::uint32_t, Case> by_block;
  const auto case_at = [&](Id label) -> Case& {
    return by_block.try_emplace(module.block_index(label), Case{label}).first->second;
  };
  case_at(operands[1]).is_default = true;
  for (std::size_t i = 2; i < operands.size(); i += 2) {
    case_at(operands[i + 1]).values.push_back(operands[i]);
  }

  std::vector<std::vector<Case>> groups;
  const std::uint32_t merge = module.block_index(header.merge);
  std::uint32_t next_block = by_block.begin()->first;
  std::uint32_t farthest_jump = 0;
  for (auto& [first_block, each] : by_block) {
    for (; next_block < first_block; ++next_block) {
      for (const Id label : successors(function.blocks[next_block].instructions.back())) {
        const std::uint32_t target = module.block_index(label);
        if (target < merge) farthest_jump = std::max(farthest_jump, target);
      }
    }
    if (farthest_jump < first_block) groups.emplace_back();
    groups.back().push_back(std::move(each));
  }
  std::ranges::stable_partition(groups, [](const std::vector<Case>& group) {
    return std::ranges::none_of(group, &Case::is_default);
  });
  return groups;
}

}  // namespace ingot::glsl::ir
