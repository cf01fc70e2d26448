#include "glsl/jit/batch_values.hpp"

#include <cstddef>

namespace ingot::glsl::jit {

using ir::Kind;
using ir::Rate;
using ir::Type;

BatchValues::BatchValues(VectorBuilder& builder, const ir::Function& function,
                         const ir::Prologue& prologue, const BatchShape& shape,
                         llvm::Value* arguments)
    : builder_(builder),
      function_(function),
      prologue_(prologue),
      shape_(shape),
      arguments_(arguments),
      live_(argument(offsetof(KernelArguments, live), builder.getPtrTy())),
      inputs_(argument(offsetof(KernelArguments, inputs), builder.getPtrTy())),
      outputs_(argument(offsetof(KernelArguments, outputs), builder.getPtrTy())),
      hoisted_(argument(offsetof(KernelArguments, hoisted), builder.getPtrTy())),
      memories_(argument(offsetof(KernelArguments, memories), builder.getPtrTy())),
      scratch_(argument(offsetof(KernelArguments, scratch), builder.getPtrTy())),
      values_(function.size()) {}

llvm::Value* BatchValues::argument(std::size_t offset_bytes, llvm::Type* type) {
  return builder_.CreateLoad(
      type, builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), arguments_, offset_bytes));
}

llvm::Value* BatchValues::memory(std::uint32_t index) {
  llvm::Type* pointer = builder_.getPtrTy();
  return builder_.CreateLoad(pointer,
                             builder_.CreateConstInBoundsGEP1_64(pointer, memories_, index));
}

llvm::Value* BatchValues::channel_address(llvm::Value* channels, std::uint32_t channel, int part) {
  const std::uint64_t word =
      (channel * 2 + part % 2) * channel_row_words + part / 2 * shape_.vector_lanes;
  return builder_.word_address(builder_.word_address(channels, position_), builder_.getInt64(word));
}

Parts BatchValues::load_channel(llvm::Value* channels, std::uint32_t channel, Type type) {
  return each_part([&](int part) {
    return builder_.load(builder_.type_of(type, true), channel_address(channels, channel, part));
  });
}

void BatchValues::store_channel(llvm::Value* channels, std::uint32_t channel, const Parts& parts) {
  for (int part = 0; part < shape_.parts; ++part) {
    builder_.store(parts[part], channel_address(channels, channel, part));
  }
}

Parts BatchValues::load_live() {
  return apply(Op::LessSigned, load_channel(live_, 0, Type::Int),
               in_every_part(builder_.constant(Type::Int, 0, true)));
}

/// Free values are loaded at each use, which costs less than keeping them in registers.
Parts BatchValues::get(ir::Value value) {
  const ir::Instruction& instruction = function_[value];
  if (instruction.kind == Kind::Constant) {
    return in_every_part(builder_.constant(instruction.type, instruction.immediate));
  }
  if (instruction.kind == Kind::Input)
    return load_channel(inputs_, instruction.immediate, instruction.type);
  if (instruction.rate != Rate::Draw) return values_[value];
  llvm::Value* address =
      builder_.word_address(hoisted_, builder_.getInt64(prologue_.slot_of(value)));
  if (instruction.type != Type::Mask) {
    return in_every_part(builder_.load(builder_.type_of(instruction.type, false), address));
  }
  return in_every_part(builder_.CreateIsNotNull(builder_.load(builder_.getInt32Ty(), address)));
}

Parts BatchValues::get_vectors(ir::Value value) {
  const Parts parts = get(value);
  return function_[value].rate == Rate::Varying ? parts : in_every_part(builder_.splat(parts[0]));
}

Parts BatchValues::apply(Op op, const Parts& a, const Parts& b) {
  return each_part([&](int part) { return builder_.primitive(op, a[part], b[part]); });
}

Parts BatchValues::select(const Parts& mask, const Parts& yes, const Parts& no) {
  return each_part([&](int part) { return builder_.select(mask[part], yes[part], no[part]); });
}

Parts BatchValues::and_not(const Parts& mask, const Parts& removed) {
  return each_part(
      [&](int part) { return builder_.CreateAnd(mask[part], builder_.CreateNot(removed[part])); });
}

llvm::Value* BatchValues::fold(Op op, const Parts& parts) {
  llvm::Value* result = parts[0];
  for (int part = 1; part < shape_.parts; ++part)
    result = builder_.primitive(op, result, parts[part]);
  return result;
}

llvm::Value* BatchValues::any_lane(const Parts& mask) {
  return builder_.any_lane(fold(Op::MaskOr, mask));
}

Parts BatchValues::primitive(const ir::Instruction& instruction) {
  const Op op = instruction.op;
  const bool is_varying = instruction.rate == Rate::Varying;
  const bool is_division = op == Op::DivSigned || op == Op::DivUnsigned;
  std::array<Parts, 3> operands;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const ir::Value operand = instruction.operands[i];
    if (operand == 0) {
      operands[i] = in_every_part(nullptr);
    } else {
      operands[i] = !is_varying || (is_division && i == 1) ? get(operand) : get_vectors(operand);
    }
  }
  const auto in_part = [&](int part) {
    const auto& [a, b, c] = operands;
    if (op == Op::DifferenceY) return builder_.primitive(op, a[part & ~1], a[part | 1]);
    return builder_.primitive(op, a[part], b[part], c[part]);
  };
  return is_varying ? each_part(in_part) : in_every_part(in_part(0));
}

Parts BatchValues::read(const ir::Instruction& instruction) {
  llvm::Value* words = memory(instruction.immediate);
  const Parts index = get(instruction.operands[0]);
  if (instruction.rate != Rate::Varying) return in_every_part(builder_.gather(words, index[0]));
  return each_part([&](int part) {
    if (instruction.kind == Kind::Gather) return builder_.gather(words, index[part]);
    llvm::Value* first = builder_.CreateExtractElement(index[part], std::uint64_t{0});
    return builder_.load(index[part]->getType(), builder_.word_address(words, first));
  });
}

void BatchValues::read_pairs(ir::Value value) {
  const ir::Instruction& instruction = function_[value];
  llvm::Value* words = memory(instruction.immediate);
  const Parts index = get(instruction.operands[0]);
  Parts first;
  Parts& second = next_words_[value];
  for (int part = 0; part < shape_.parts; ++part) {
    const auto [word, next] = builder_.gather_pairs(words, index[part]);
    first.push_back(word);
    second.push_back(next);
  }
  set(value, std::move(first));
}

/// Scratch is laid out by word, then lane, so that one word of a whole batch is a plain load.
llvm::Value* BatchValues::scratch_address(llvm::Value* word, int part) {
  const auto number = [&](int value) { return llvm::ConstantInt::get(word->getType(), value); };
  llvm::Value* index = builder_.CreateAdd(builder_.CreateMul(word, number(shape_.lanes())),
                                          number(part * shape_.vector_lanes));
  if (word->getType()->isVectorTy()) index = builder_.CreateAdd(index, builder_.lane_numbers());
  return builder_.word_address(scratch_, index);
}

Parts BatchValues::load_scratch(const ir::Instruction& instruction) {
  const Parts word = get(instruction.operands[0]);
  llvm::Type* type = builder_.type_of(Type::Int, true);
  return each_part([&](int part) -> llvm::Value* {
    llvm::Value* address = scratch_address(word[part], part);
    if (!address->getType()->isVectorTy()) return builder_.load(type, address);
    return builder_.CreateMaskedGather(type, address, llvm::Align(4));
  });
}

void BatchValues::store_scratch(const ir::Instruction& instruction, const Parts& active) {
  const Parts word = get(instruction.operands[0]);
  const Parts value = get_vectors(instruction.operands[1]);
  const Parts mask = apply(Op::MaskAnd, active, get_vectors(instruction.operands[2]));
  for (int part = 0; part < shape_.parts; ++part) {
    if (word[part]->getType()->isVectorTy()) {
      // Idle lanes store to a spare word, since a masked scatter may need a branch for each lane.
      llvm::Value* spare = builder_.constant(Type::Int, function_.scratch_words, true);
      llvm::Value* address = scratch_address(builder_.select(mask[part], word[part], spare), part);
      builder_.CreateMaskedScatter(value[part], address, llvm::Align(4));
    } else {
      llvm::Value* address = scratch_address(word[part], part);
      llvm::Value* old = builder_.load(value[part]->getType(), address);
      builder_.store(builder_.select(mask[part], value[part], old), address);
    }
  }
}

void BatchValues::discard(const Parts& mask) {
  store_channel(live_, 0,
                select(mask, in_every_part(builder_.constant(Type::Int, 0, true)),
                       load_channel(live_, 0, Type::Int)));
}

void BatchValues::emit(ir::Value value, const Parts& active) {
  const ir::Instruction& instruction = function_[value];
  const ir::Value operand = instruction.operands[0];
  switch (instruction.kind) {
    case Kind::Primitive:
      set(value, primitive(instruction));
      break;
    case Kind::AllLanes:
      set(value, function_[operand].rate != Rate::Varying
                     ? get(operand)
                     : in_every_part(builder_.all_lanes(fold(Op::MaskAnd, get(operand)))));
      break;
    case Kind::Gather:
    case Kind::LoadConsecutive:
      set(value, read(instruction));
      break;
    case Kind::GatherPair:
      read_pairs(value);
      break;
    case Kind::NextWord:
      set(value, next_words_.at(operand));
      break;
    case Kind::LoadScratch:
      set(value, load_scratch(instruction));
      break;
    case Kind::StoreScratch:
      store_scratch(instruction, active);
      break;
    case Kind::ClearScratch:
      builder_.CreateMemSet(scratch_address(get(operand)[0], 0), builder_.getInt8(0),
                            std::uint64_t{4} * instruction.immediate * shape_.lanes(),
                            llvm::Align(4));
      break;
    case Kind::Output:
      store_channel(outputs_, instruction.immediate, get_vectors(operand));
      break;
    case Kind::Discard:
      discard(get_vectors(operand));
      break;
    default:
      break;
  }
}

}  // namespace ingot::glsl::jit
