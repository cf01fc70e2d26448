#include "glsl/ir/prologue.hpp"

namespace ingot::glsl::ir {

Prologue::Prologue(const Function& function) : slots_(function.size()) {
  for (Value v = 1; v < function.size(); ++v) {
    if (function[v].kind == Kind::Nop || function[v].rate > Rate::Draw) continue;
    slots_[v] = static_cast<std::uint32_t>(steps_.size());
    for (Value& operand : steps_.emplace_back(function[v]).operands) operand = slots_[operand];
  }
}

std::vector<std::uint32_t> Prologue::run(std::span<const std::uint32_t* const> memories) const {
  std::vector<std::uint32_t> results(steps_.size());
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Instruction& step = steps_[i];
    const auto [a, b, c] = step.operands;
    if (step.kind == Kind::Constant) {
      results[i] = step.immediate;
    } else if (step.kind == Kind::Primitive) {
      results[i] = evaluate(step.op, results[a], results[b], results[c]);
    } else {
      results[i] = memories[step.immediate][results[a]];
    }
  }
  return results;
}

}  // namespace ingot::glsl::ir
