// The work that depends only on a draw's uniforms and textures. It is done once, not per pixel,
// and by `evaluate`, so it needs no machine code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glsl/ir/ir.hpp"

namespace ingot::glsl::ir {

class Prologue {
 public:
  Prologue() = default;
  explicit Prologue(const Function& function);

  /// Where `run` leaves a value of rate `Draw`.
  [[nodiscard]] std::uint32_t slot_of(Value value) const { return slots_[value]; }

  /// `memories` are indexed as in `ir::memory`.
  [[nodiscard]] std::vector<std::uint32_t> run(
      std::span<const std::uint32_t* const> memories) const;

 private:
  /// Their operands are slots.
  std::vector<Instruction> steps_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace ingot::glsl::ir
