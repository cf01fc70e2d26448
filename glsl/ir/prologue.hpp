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

  /// Where `run` leaves a value of rate `Draw`, or the kernel keeps one that is per row.
  [[nodiscard]] std::uint32_t slot_of(Value value) const { return slots_[value] & ~per_row_bit; }
  [[nodiscard]] bool is_per_row(Value value) const { return slots_[value] >= per_row_bit; }
  /// Those that depend on a `RowInput`, in order. They are left to the kernel.
  [[nodiscard]] const std::vector<Value>& row_values() const { return row_values_; }

  /// `memories` are indexed as in `ir::memory`.
  void run(std::span<const std::uint32_t* const> memories, std::span<std::uint32_t> results) const;
  [[nodiscard]] std::size_t slot_count() const { return constants_.size() + steps_.size(); }

 private:
  static constexpr std::uint32_t per_row_bit = 1U << 31;

  /// The first slots. Those of the steps follow.
  std::vector<std::uint32_t> constants_{0};
  /// Their operands are slots.
  std::vector<Instruction> steps_;
  std::vector<std::uint32_t> slots_;
  std::vector<Value> row_values_;
};

}  // namespace ingot::glsl::ir
