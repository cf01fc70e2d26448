#include "glsl/ir/values.hpp"

#include "glsl/front/operations.hpp"

namespace ingot::glsl::ir {

void Values::compute(const glsl::Instruction& instruction) {
  if (variations_) {
    variations_->execute(instruction, *this);
  } else {
    execute(instruction);
  }
}

void Values::execute(const glsl::Instruction& instruction) { glsl::execute(instruction, *this); }

std::span<const Value> Values::operand(Id id) {
  const Module& module = stage_.module;
  if (!module.is_constant(id)) return cells_[id];
  // Made afresh, since a roll-back may have removed them.
  const std::span<Value> cells = result(id);
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    cells[i] =
        constant_cell<Trace>(module.kind_at(module.type_id_of(id), i), module.constant(id)[i]);
  }
  return cells;
}

std::span<Value> Values::result(Id id) {
  cells_[id].resize(stage_.module.type_of(id).size);
  return cells_[id];
}

}  // namespace ingot::glsl::ir
