// Emits the primitive operations as LLVM IR, on scalars or on machine vectors, with the results
// that `evaluate` defines. Nothing that it emits can be poison.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "glsl/ir/ir.hpp"
#include "glsl/jit/machine.hpp"

namespace ingot::glsl::jit {

/// A scalar mask is an i1. So is each lane of a vector mask if the CPU has mask registers; if not
/// it is all ones or zero in an i32, which LLVM would otherwise narrow and widen between blocks.
class VectorBuilder : public llvm::IRBuilder<> {
 public:
  VectorBuilder(llvm::LLVMContext& context, VectorUnit unit)
      : llvm::IRBuilder<>(context), unit_(std::move(unit)) {}

  llvm::Type* type_of(ir::Type type, bool is_vector);
  llvm::Constant* constant(ir::Type type, std::uint32_t bits, bool is_vector = false);
  /// A vector is returned as it is.
  llvm::Value* splat(llvm::Value* value);
  llvm::Constant* lane_numbers();

  /// All operands are scalars or all are vectors, except that a divisor may be scalar. For
  /// `DifferenceY`, `a` is the lower row and `b` the upper.
  llvm::Value* primitive(Op op, llvm::Value* a, llvm::Value* b = nullptr, llvm::Value* c = nullptr);
  llvm::Value* select(llvm::Value* mask, llvm::Value* yes, llvm::Value* no);
  /// `number` plus `step` where the mask holds.
  llvm::Value* count(llvm::Value* mask, llvm::Value* number, std::uint32_t step) {
    llvm::Value* ones = CreateSExt(mask, number->getType());
    return step == 1 ? CreateSub(number, ones) : CreateAdd(number, CreateAnd(ones, step));
  }
  /// Whether each lane holds the first of `row_start` plus its own column.
  llvm::Value* is_consecutive(llvm::Value* value, llvm::Value* row_start, int first_column);
  /// An integer with a bit for each lane.
  llvm::Value* to_bits(llvm::Value* mask);
  llvm::Value* any_lane(llvm::Value* mask);
  llvm::Value* all_lanes(llvm::Value* mask);

  /// Of 32-bit words, with no alignment beyond theirs.
  llvm::Value* word_address(llvm::Value* words, llvm::Value* index) {
    return CreateGEP(getInt32Ty(), words, index);
  }
  llvm::Value* load(llvm::Type* type, llvm::Value* address) {
    return CreateAlignedLoad(type, address, llvm::Align(4));
  }
  void store(llvm::Value* value, llvm::Value* address) {
    CreateAlignedStore(value, address, llvm::Align(4));
  }
  /// The index may be scalar.
  llvm::Value* gather(llvm::Value* words, llvm::Value* index);
  /// The word at each index, and the word after it.
  std::pair<llvm::Value*, llvm::Value*> gather_pairs(llvm::Value* words, llvm::Value* index);

 private:
  llvm::Value* to_bools(llvm::Value* mask);
  llvm::Value* from_bools(llvm::Value* bools);
  llvm::Value* float_primitive(Op op, llvm::Value* a, llvm::Value* b, llvm::Value* c);
  llvm::Value* integer_primitive(Op op, llvm::Value* a, llvm::Value* b);
  llvm::Value* mask_primitive(Op op, llvm::Value* a, llvm::Value* b);
  llvm::Value* difference_x(llvm::Value* value);
  llvm::Value* triple_byte(llvm::Value* word, llvm::Value* byte);
  llvm::Value* float_to_int(llvm::Value* value, bool rounds);
  llvm::Value* divide(llvm::Value* dividend, llvm::Value* divisor, bool is_signed);
  llvm::Value* divide_in_doubles(llvm::Value* dividend, llvm::Value* divisor, bool is_signed);

  VectorUnit unit_;
};

}  // namespace ingot::glsl::jit
