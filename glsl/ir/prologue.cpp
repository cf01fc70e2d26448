#include "glsl/ir/prologue.hpp"

#include <algorithm>

namespace ingot::glsl::ir {

Prologue::Prologue(const Function& function) : slots_(function.size()) {
  for (Value v = 1; v < function.size(); ++v) {
    if (function[v].kind != Kind::Constant) continue;
    slots_[v] = static_cast<std::uint32_t>(constants_.size());
    constants_.push_back(function[v].immediate);
  }
  for (Value v = 1; v < function.size(); ++v) {
    if (function[v].kind == Kind::Nop || function[v].rate != Rate::Draw) continue;
    if (function[v].kind == Kind::RowInput ||
        std::ranges::any_of(function[v].operands, [&](Value each) { return is_per_row(each); })) {
      slots_[v] = static_cast<std::uint32_t>(row_values_.size()) | per_row_bit;
      row_values_.push_back(v);
      continue;
    }
    slots_[v] = static_cast<std::uint32_t>(constants_.size() + steps_.size());
    for (Value& operand : steps_.emplace_back(function[v]).operands) operand = slots_[operand];
  }
}

void Prologue::run(std::span<const std::uint32_t* const> memories,
                   std::span<std::uint32_t> results) const {
  auto next = std::ranges::copy(constants_, results.begin()).out;
  for (const Instruction& step : steps_) {
    const auto [a, b, c] = step.operands;
    *next++ = step.kind == Kind::Primitive ? evaluate(step.op, results[a], results[b], results[c])
                                           : memories[step.immediate][results[a]];
  }
}

}  // namespace ingot::glsl::ir
