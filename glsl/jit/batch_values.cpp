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
      row_values_(stack_words(prologue.row_values().size())),
      lane_words_(stack_words(std::size_t{2} * shape.vector_lanes)),
      values_(function.size()) {}

llvm::Value* BatchValues::stack_words(std::size_t count) {
  llvm::AllocaInst* words =
      builder_.CreateAlloca(llvm::ArrayType::get(builder_.getInt32Ty(), count));
  words->setAlignment(llvm::Align(std::uint64_t{4} * shape_.vector_lanes));
  return words;
}

void BatchValues::begin_row(llvm::Value* first_word) {
  set_position(first_word);
  for (const ir::Value value : prologue_.row_values()) {
    const ir::Instruction& instruction = function_[value];
    llvm::Value* scalar = nullptr;
    if (instruction.kind == Kind::RowInput) {
      scalar =
          builder_.load(builder_.getInt32Ty(), channel_address(inputs_, instruction.immediate, 0));
    } else {
      scalar =
          (instruction.kind == Kind::Primitive ? primitive(instruction) : read(instruction))[0];
    }
    if (instruction.type == Type::Mask) scalar = builder_.CreateZExt(scalar, builder_.getInt32Ty());
    builder_.store(scalar, hoisted_address(value));
  }
}

llvm::Value* BatchValues::hoisted_address(ir::Value value) {
  return builder_.word_address(prologue_.is_per_row(value) ? row_values_ : hoisted_,
                               builder_.getInt64(prologue_.slot_of(value)));
}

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
      (channel * 2 + part % shape_.rows) * channel_row_words + shape_.first_column_of(part);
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
  llvm::Value* address = hoisted_address(value);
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
  if (is_varying && op == Op::Consecutive) {
    const Parts index = get(split(instruction.operands[0]).lanes);
    return each_part([&](int part) {
      return builder_.is_consecutive(index[part], index[part % shape_.rows],
                                     shape_.first_column_of(part));
    });
  }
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

BatchValues::Sum BatchValues::split(ir::Value value) {
  llvm::Value* shared = builder_.getInt32(0);
  while (function_[value].is(Op::Add) && function_[value].rate == Rate::Varying) {
    auto [a, b, unused] = function_[value].operands;
    if (function_[a].rate != Rate::Varying) std::swap(a, b);
    if (function_[b].rate == Rate::Varying) break;
    shared = builder_.CreateAdd(get(b)[0], shared);
    value = a;
  }
  return {value, shared};
}

llvm::Value* BatchValues::holds_everywhere(ir::Value mask) {
  llvm::Value* shared = builder_.getTrue();
  Parts lanes;
  // Bounded, since a tree of shared terms can be far larger than its instructions.
  constexpr std::size_t max_terms = 16;
  llvm::SmallVector<ir::Value, max_terms> terms{mask};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const ir::Instruction& term = function_[terms[i]];
    if (term.rate != Rate::Varying) {
      shared = builder_.CreateAnd(get(terms[i])[0], shared);
    } else if (term.is(Op::MaskAnd) && terms.size() < max_terms) {
      terms.append({term.operands[0], term.operands[1]});
    } else {
      lanes = lanes.empty() ? get(terms[i]) : apply(Op::MaskAnd, lanes, get(terms[i]));
    }
  }
  return lanes.empty() ? shared
                       : builder_.CreateAnd(builder_.all_lanes(fold(Op::MaskAnd, lanes)), shared);
}

Parts BatchValues::read(const ir::Instruction& instruction) {
  llvm::Value* words = memory(instruction.immediate);
  if (instruction.rate != Rate::Varying) {
    return in_every_part(builder_.gather(words, get(instruction.operands[0])[0]));
  }
  const Sum sum = split(instruction.operands[0]);
  const Parts index = get(sum.lanes);
  words = builder_.word_address(words, sum.shared);
  return each_part([&](int part) {
    if (instruction.kind == Kind::Gather) return builder_.gather(words, index[part]);
    llvm::Value* first = builder_.CreateExtractElement(index[part % shape_.rows], std::uint64_t{0});
    return builder_.load(index[part]->getType(),
                         builder_.word_address(builder_.word_address(words, first),
                                               builder_.getInt32(shape_.first_column_of(part))));
  });
}

void BatchValues::read_pairs(ir::Value value) {
  const ir::Instruction& instruction = function_[value];
  const Sum sum = split(instruction.operands[0]);
  llvm::Value* words = builder_.word_address(memory(instruction.immediate), sum.shared);
  const Parts index = get(sum.lanes);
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
  llvm::Value* first = builder_.CreateMul(word, builder_.getInt32(shape_.lanes()));
  return builder_.word_address(builder_.word_address(scratch_, first),
                               builder_.getInt32(part * shape_.vector_lanes));
}

llvm::Value* BatchValues::scratch_offsets(llvm::Value* words) {
  return builder_.CreateAdd(
      builder_.CreateMul(words, builder_.constant(Type::Int, shape_.lanes(), true)),
      builder_.lane_numbers());
}

Parts BatchValues::load_scratch(const ir::Instruction& instruction) {
  const Sum sum = split(instruction.operands[0]);
  const Parts word = get(sum.lanes);
  return each_part([&](int part) -> llvm::Value* {
    if (function_[sum.lanes].rate != Rate::Varying) {
      return builder_.load(builder_.type_of(Type::Int, true), scratch_address(word[part], part));
    }
    return builder_.gather(scratch_address(sum.shared, part), scratch_offsets(word[part]));
  });
}

/// Through the stack, since AVX2 has no scatter and is slow to take lanes from a register.
void BatchValues::scatter(llvm::Value* words, llvm::Value* index, llvm::Value* value) {
  const auto lane_word = [&](int i) {
    return builder_.word_address(lane_words_, builder_.getInt32(i));
  };
  // Volatile, or LLVM would forward the stores.
  const auto reload = [&](int i) {
    return builder_.CreateLoad(builder_.getInt32Ty(), lane_word(i), true);
  };
  builder_.store(index, lane_word(0));
  builder_.store(value, lane_word(shape_.vector_lanes));
  for (int lane = 0; lane < shape_.vector_lanes; ++lane) {
    llvm::Value* address = builder_.word_address(words, reload(lane));
    builder_.store(reload(shape_.vector_lanes + lane), address);
  }
}

void BatchValues::store_scratch(const ir::Instruction& instruction, const Parts& active) {
  const Parts word = get(instruction.operands[0]);
  const Parts value = get_vectors(instruction.operands[1]);
  const Parts mask = apply(Op::MaskAnd, active, get_vectors(instruction.operands[2]));
  for (int part = 0; part < shape_.parts; ++part) {
    if (word[part]->getType()->isVectorTy()) {
      // Idle lanes store to a spare word, since a masked scatter may need a branch for each lane.
      llvm::Value* spare = builder_.constant(Type::Int, function_.scratch_words, true);
      scatter(scratch_address(builder_.getInt32(0), part),
              scratch_offsets(builder_.select(mask[part], word[part], spare)), value[part]);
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
      set(value, in_every_part(holds_everywhere(operand)));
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
