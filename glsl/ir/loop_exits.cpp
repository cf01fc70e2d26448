#include "glsl/ir/loop_exits.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace ingot::glsl::ir {
namespace {

/// In SPIR-V instructions. Anything shorter costs less than carrying its values out.
constexpr std::size_t min_long_exit = 24;

/// The labels that can be reached from `first`, itself included.
std::set<Id> closure(Id first, const auto& next_of) {
  std::set<Id> found{first};
  for (std::vector<Id> pending{first}; !pending.empty();) {
    const Id label = pending.back();
    pending.pop_back();
    for (const Id next : next_of(label)) {
      if (found.insert(next).second) pending.push_back(next);
    }
  }
  return found;
}

std::size_t length_of(const Block& block) {
  const bool calls =
      std::ranges::count(block.instructions, spv::Op::OpFunctionCall, &glsl::Instruction::op) != 0;
  return calls ? min_long_exit : block.instructions.size();
}

}  // namespace

std::vector<Id> long_exits(const Module& module, const glsl::Function& function,
                           const Block& header) {
  const auto in_iteration_after = [&](Id label) {
    std::vector<Id> next;
    if (label != header.continue_target) {
      next = successors(module.block(function, label).instructions.back());
    }
    std::erase(next, header.merge);
    return next;
  };
  std::map<Id, std::vector<Id>> predecessors;
  for (const Id label : closure(header.label, in_iteration_after)) {
    for (const Id next : in_iteration_after(label)) predecessors[next].push_back(label);
  }
  const std::set<Id> repeating =
      closure(header.continue_target, [&](Id label) { return predecessors[label]; });

  std::set<Id> exits;
  for (const Id label : repeating) {
    for (const Id first : in_iteration_after(label)) {
      if (repeating.contains(first)) continue;
      std::size_t length = 0;
      for (const Id each : closure(first, in_iteration_after)) {
        length += length_of(module.block(function, each));
      }
      if (length >= min_long_exit) exits.insert(first);
    }
  }
  // Each may lead to a later one, but not to an earlier.
  std::vector<Id> ordered(exits.begin(), exits.end());
  std::ranges::sort(ordered, std::greater(), [&](Id label) { return module.block_index(label); });
  return ordered;
}

}  // namespace ingot::glsl::ir
