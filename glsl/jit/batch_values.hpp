// The LLVM values of one batch of invocations: arithmetic, textures, scratch memory and channels.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <unordered_map>
#include <vector>

#include "glsl/ir/prologue.hpp"
#include "glsl/jit/kernel_abi.hpp"
#include "glsl/jit/vector_builder.hpp"

namespace ingot::glsl::jit {

/// A value in each part of the batch. A uniform one is the same scalar in all.
using Parts = llvm::SmallVector<llvm::Value*, 4>;

class BatchValues {
 public:
  /// Reads the kernel's arguments at the builder's position.
  BatchValues(VectorBuilder& builder, const ir::Function& function, const ir::Prologue& prologue,
              const BatchShape& shape, llvm::Value* arguments);

  /// Where the batch starts in every channel, in words.
  void set_position(llvm::Value* word) {
    position_ = builder_.CreateZExt(word, builder_.getInt64Ty());
  }
  /// Works out the values of the row that starts there.
  void begin_row(llvm::Value* first_word);

  Parts each_part(const auto& make) const {
    Parts parts;
    for (int part = 0; part < shape_.parts; ++part) parts.push_back(make(part));
    return parts;
  }
  [[nodiscard]] Parts in_every_part(llvm::Value* value) const { return Parts(shape_.parts, value); }

  /// As its rate has it: scalars or vectors.
  Parts get(ir::Value value);
  Parts get_vectors(ir::Value value);
  void set(ir::Value value, Parts parts) { values_[value] = std::move(parts); }

  /// Any instruction that is not control flow. `active` are the lanes that run it.
  void emit(ir::Value value, const Parts& active);

  Parts apply(Op op, const Parts& a, const Parts& b);
  Parts select(const Parts& mask, const Parts& yes, const Parts& no);
  Parts and_not(const Parts& mask, const Parts& removed);
  llvm::Value* any_lane(const Parts& mask);

  llvm::Value* argument(std::size_t offset_bytes, llvm::Type* type);
  Parts load_channel(llvm::Value* channels, std::uint32_t channel, ir::Type type);
  void store_channel(llvm::Value* channels, std::uint32_t channel, const Parts& parts);
  /// The run's `live` channel, as a mask.
  Parts load_live();

 private:
  /// An integer as a sum, so that what all lanes share is added once, in an address.
  struct Sum {
    ir::Value lanes;
    llvm::Value* shared;
  };

  Sum split(ir::Value value);
  llvm::Value* hoisted_address(ir::Value value);
  llvm::Value* holds_everywhere(ir::Value mask);
  llvm::Value* stack_words(std::size_t count);
  llvm::Value* channel_address(llvm::Value* channels, std::uint32_t channel, int part);
  llvm::Value* fold(Op op, const Parts& parts);
  llvm::Value* memory(std::uint32_t index);
  llvm::Value* scratch_address(llvm::Value* word, int part);
  /// In words from `scratch_address` of a shared word.
  llvm::Value* scratch_offsets(llvm::Value* words);
  void scatter(llvm::Value* words, llvm::Value* index, llvm::Value* value);
  Parts primitive(const ir::Instruction& instruction);
  Parts read(const ir::Instruction& instruction);
  void read_pairs(ir::Value value);
  Parts load_scratch(const ir::Instruction& instruction);
  void store_scratch(const ir::Instruction& instruction, const Parts& active);
  void discard(const Parts& mask);

  VectorBuilder& builder_;
  const ir::Function& function_;
  const ir::Prologue& prologue_;
  BatchShape shape_;
  llvm::Value* arguments_;
  llvm::Value* live_;
  llvm::Value* inputs_;
  llvm::Value* outputs_;
  llvm::Value* hoisted_;
  llvm::Value* memories_;
  llvm::Value* scratch_;
  llvm::Value* row_values_;
  /// Room for two vectors.
  llvm::Value* lane_words_;
  llvm::Value* position_ = nullptr;
  std::vector<Parts> values_;
  /// By `GatherPair`.
  std::unordered_map<ir::Value, Parts> next_words_;
};

}  // namespace ingot::glsl::jit
