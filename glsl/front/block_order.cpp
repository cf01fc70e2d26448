#include "glsl/front/block_order.hpp"

#include <algorithm>
#include <map>

namespace ingot::glsl {

// Reverse post-order. A header's merge block is visited first, so that it comes last.
std::vector<Block> in_structured_order(std::vector<Block> blocks) {
  std::map<Id, Block*> unvisited;
  for (Block& block : blocks) unvisited[block.label] = &block;

  struct Visit {
    Block* block;
    std::vector<Id> remaining;
  };
  std::vector<Visit> path;
  const auto visit = [&](Id label) {
    const auto node = unvisited.extract(label);
    if (node.empty()) return;
    Block* block = node.mapped();
    path.push_back({block, successors(block->instructions.back())});
    path.back().remaining.push_back(block->continue_target);
    path.back().remaining.push_back(block->merge);
  };

  std::vector<Block> ordered;
  for (visit(blocks.front().label); !path.empty();) {
    if (path.back().remaining.empty()) {
      ordered.push_back(std::move(*path.back().block));
      path.pop_back();
    } else {
      const Id next = path.back().remaining.back();
      path.back().remaining.pop_back();
      visit(next);
    }
  }
  std::ranges::reverse(ordered);
  return ordered;
}

}  // namespace ingot::glsl
