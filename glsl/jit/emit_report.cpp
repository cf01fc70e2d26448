#include "glsl/jit/emit_report.hpp"

#include <cstddef>

#include "glsl/jit/report.hpp"

namespace ingot::glsl::jit {
namespace {

llvm::Value* lane_bits(VectorBuilder& builder, const Parts& mask) {
  llvm::Value* all = builder.getInt64(0);
  for (std::size_t part = 0; part < mask.size(); ++part) {
    llvm::Value* bits = builder.to_bits(mask[part]);
    const std::size_t first_bit = part % 2 * 32 + part / 2 * bits->getType()->getIntegerBitWidth();
    all = builder.CreateOr(
        all, builder.CreateShl(builder.CreateZExt(bits, builder.getInt64Ty()), first_bit));
  }
  return all;
}

}  // namespace

void emit_report(VectorBuilder& builder, BatchValues& values, const ir::Function& function,
                 ir::Value report, const Parts& running, llvm::Value* first_column) {
  const ir::Value mask = function[report].operands[0];
  const ir::Value value = function[report].operands[1];
  const bool is_always = function[mask].kind == ir::Kind::Constant && function[mask].immediate != 0;
  llvm::Value* lanes = lane_bits(
      builder, is_always ? running : values.apply(Op::MaskAnd, running, values.get_vectors(mask)));

  llvm::BasicBlock* before = builder.GetInsertBlock();
  auto* after = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent());
  auto* call = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent());
  call->moveAfter(before);
  after->moveAfter(call);
  builder.CreateCondBr(builder.CreateIsNotNull(lanes), call, after);
  builder.SetInsertPoint(call);

  llvm::Type* pointer = builder.getPtrTy();
  llvm::Value* record = values.argument(offsetof(KernelArguments, report), pointer);
  const auto field = [&](std::size_t offset_bytes) {
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), record, offset_bytes);
  };
  builder.store(builder.getInt32(function[report].immediate), field(offsetof(Report, site)));
  builder.store(first_column, field(offsetof(Report, first_column)));
  builder.store(lanes, field(offsetof(Report, lanes)));
  if (function[value].type == ir::Type::Mask) {
    builder.store(lane_bits(builder, values.get_vectors(value)), field(offsetof(Report, holds)));
  } else if (value != 0) {
    values.store_channel(builder.load(pointer, field(offsetof(Report, values))), 0,
                         values.get_vectors(value));
  }
  builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), {pointer}, false),
                     values.argument(offsetof(KernelArguments, deliver), pointer), {record});
  builder.CreateBr(after);
  builder.SetInsertPoint(after);
}

}  // namespace ingot::glsl::jit
