#include "glsl/jit/vector_builder.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

#include <numeric>
#include <vector>

namespace ingot::glsl::jit {
namespace {

using llvm::Value;
namespace intrinsic = llvm::Intrinsic;

bool is_vector(const Value* value) { return value->getType()->isVectorTy(); }

llvm::Constant* integer_like(const Value* model, std::uint32_t bits) {
  return llvm::ConstantInt::get(model->getType(), bits);
}

}  // namespace

llvm::Type* VectorBuilder::type_of(ir::Type type, bool is_vector) {
  llvm::Type* lane = getInt32Ty();
  if (type == ir::Type::Float) lane = getFloatTy();
  if (type == ir::Type::Mask && (!is_vector || unit_.has_mask_registers())) lane = getInt1Ty();
  return is_vector ? llvm::FixedVectorType::get(lane, unit_.lanes) : lane;
}

llvm::Constant* VectorBuilder::constant(ir::Type type, std::uint32_t bits, bool is_vector) {
  llvm::Type* shape = type_of(type, is_vector);
  if (type == ir::Type::Float) {
    return llvm::ConstantFP::get(shape,
                                 llvm::APFloat(llvm::APFloat::IEEEsingle(), llvm::APInt(32, bits)));
  }
  if (type == ir::Type::Mask && bits != 0) return llvm::Constant::getAllOnesValue(shape);
  return llvm::ConstantInt::get(shape, bits);
}

Value* VectorBuilder::splat(Value* value) {
  if (is_vector(value)) return value;
  if (value->getType()->isIntegerTy(1)) {
    value = CreateSExt(value, type_of(ir::Type::Mask, true)->getScalarType());
  }
  return CreateVectorSplat(unit_.lanes, value);
}

llvm::Constant* VectorBuilder::lane_numbers() {
  std::vector<std::uint32_t> numbers(unit_.lanes);
  std::iota(numbers.begin(), numbers.end(), 0);
  return llvm::ConstantDataVector::get(getContext(), numbers);
}

Value* VectorBuilder::to_bools(Value* mask) {
  return mask->getType()->isIntOrIntVectorTy(1) ? mask : CreateIsNeg(mask);
}

Value* VectorBuilder::from_bools(Value* bools) {
  return CreateSExt(bools, type_of(ir::Type::Mask, is_vector(bools)));
}

Value* VectorBuilder::select(Value* mask, Value* yes, Value* no) {
#ifdef __aarch64__
  // LLVM would make fmaxnm of a choice between floats, and that lets a signalling NaN win.
  if (yes->getType()->isFPOrFPVectorTy()) {
    llvm::Type* words = type_of(ir::Type::Int, is_vector(yes));
    return CreateBitCast(select(mask, CreateBitCast(yes, words), CreateBitCast(no, words)),
                         yes->getType());
  }
#endif
  return CreateSelect(to_bools(mask), yes, no);
}

Value* VectorBuilder::to_bits(Value* mask) {
  return CreateBitCast(to_bools(mask), getIntNTy(unit_.lanes));
}

Value* VectorBuilder::any_lane(Value* mask) { return CreateIsNotNull(to_bits(mask)); }

Value* VectorBuilder::all_lanes(Value* mask) {
  return CreateICmpEQ(to_bits(mask), llvm::Constant::getAllOnesValue(getIntNTy(unit_.lanes)));
}

Value* VectorBuilder::gather(Value* words, Value* index) {
  Value* address = word_address(words, index);
  if (!is_vector(index)) return load(getInt32Ty(), address);
  return CreateMaskedGather(index->getType(), address, llvm::Align(4));
}

std::pair<Value*, Value*> VectorBuilder::gather_pairs(Value* words, Value* index) {
  if (!is_vector(index)) {
    return {gather(words, index), gather(word_address(words, getInt32(1)), index)};
  }
  Value* pairs = CreateMaskedGather(index->getType()->getWithNewType(getInt64Ty()),
                                    word_address(words, index), llvm::Align(4));
  Value* both = CreateBitCast(pairs, llvm::FixedVectorType::get(getInt32Ty(), 2 * unit_.lanes));
  const auto every_other = [&](unsigned first) {
    return CreateShuffleVector(both, llvm::createStrideMask(first, 2, unit_.lanes));
  };
  return {every_other(0), every_other(1)};
}

Value* VectorBuilder::primitive(Op op, Value* a, Value* b, Value* c) {
  if (op == Op::Select) return select(a, b, c);
  if (op <= Op::BitsToFloat) return float_primitive(op, a, b, c);
  return op <= Op::MaxUnsigned ? integer_primitive(op, a, b) : mask_primitive(op, a, b);
}

// clang-format off
Value* VectorBuilder::float_primitive(Op op, Value* a, Value* b, Value* c) {
  llvm::Type* floats = type_of(ir::Type::Float, is_vector(a));
  switch (op) {
    case Op::AddFloat: return CreateFAdd(a, b);
    case Op::SubFloat: return CreateFSub(a, b);
    case Op::MulFloat: return CreateFMul(a, b);
    case Op::DivFloat: return CreateFDiv(a, b);
    case Op::Fma: return CreateIntrinsic(intrinsic::fma, {floats}, {a, b, c});
    case Op::Sqrt: return CreateUnaryIntrinsic(intrinsic::sqrt, a);
    case Op::Negate: return CreateFNeg(a);
    case Op::Abs: return CreateUnaryIntrinsic(intrinsic::fabs, a);
    case Op::Lesser: return select(CreateFCmpOLT(a, b), a, b);
    case Op::Greater: return select(CreateFCmpOGT(a, b), a, b);
    case Op::Floor: return CreateUnaryIntrinsic(intrinsic::floor, a);
    case Op::RoundEven: return CreateUnaryIntrinsic(intrinsic::nearbyint, a);
    case Op::DifferenceX: return difference_x(a);
    case Op::DifferenceY: return CreateFSub(b, a);
    case Op::IntToFloat: return CreateSIToFP(a, floats);
    case Op::UIntToFloat: return CreateUIToFP(a, floats);
    default: return CreateBitCast(a, floats);
  }
}

Value* VectorBuilder::integer_primitive(Op op, Value* a, Value* b) {
  const auto count = [&] { return CreateAnd(b, 31); };
  switch (op) {
    case Op::TruncateToInt: return float_to_int(a, false);
    case Op::RoundToInt: return float_to_int(a, true);
    case Op::Add: return CreateAdd(a, b);
    case Op::Sub: return CreateSub(a, b);
    case Op::Mul: return CreateMul(a, b);
    case Op::DivSigned: return divide(a, b, true);
    case Op::DivUnsigned: return divide(a, b, false);
    case Op::And: return CreateAnd(a, b);
    case Op::Or: return CreateOr(a, b);
    case Op::Xor: return CreateXor(a, b);
    case Op::ShiftLeft: return CreateShl(a, count());
    case Op::ShiftRightSigned: return CreateAShr(a, count());
    case Op::ShiftRightUnsigned: return CreateLShr(a, count());
    case Op::TripleByte: return triple_byte(a, b);
    case Op::MinSigned: return CreateBinaryIntrinsic(intrinsic::smin, a, b);
    case Op::MaxSigned: return CreateBinaryIntrinsic(intrinsic::smax, a, b);
    case Op::MinUnsigned: return CreateBinaryIntrinsic(intrinsic::umin, a, b);
    case Op::MaxUnsigned: return CreateBinaryIntrinsic(intrinsic::umax, a, b);
    default: return CreateBitCast(a, type_of(ir::Type::Int, is_vector(a)));
  }
}

Value* VectorBuilder::mask_primitive(Op op, Value* a, Value* b) {
  switch (op) {
    case Op::LessFloat: return from_bools(CreateFCmpOLT(a, b));
    case Op::LessEqualFloat: return from_bools(CreateFCmpOLE(a, b));
    case Op::EqualFloat: return from_bools(CreateFCmpOEQ(a, b));
    case Op::LessSigned: return from_bools(CreateICmpSLT(a, b));
    case Op::LessUnsigned: return from_bools(CreateICmpULT(a, b));
    case Op::Equal: return from_bools(CreateICmpEQ(a, b));
    case Op::MaskAnd: return CreateAnd(a, b);
    case Op::MaskOr: return CreateOr(a, b);
    case Op::MaskXor: return CreateXor(a, b);
    case Op::MaskNot: return CreateNot(a);
    default: return getFalse();  // `Consecutive`, of a scalar.
  }
}
// clang-format on

Value* VectorBuilder::is_consecutive(Value* value, Value* row_start, int first_column) {
  Value* first = CreateShuffleVector(row_start, std::vector<int>(unit_.lanes));
  Value* columns = CreateAdd(lane_numbers(), integer_like(value, first_column));
  return from_bools(CreateICmpEQ(CreateSub(value, columns), first));
}

Value* VectorBuilder::difference_x(Value* value) {
  if (!is_vector(value)) return CreateFSub(value, value);
  std::vector<int> left;
  std::vector<int> right;
  for (int lane = 0; lane < unit_.lanes; ++lane) {
    left.push_back(lane & ~1);
    right.push_back(lane | 1);
  }
  return CreateFSub(CreateShuffleVector(value, right), CreateShuffleVector(value, left));
}

Value* VectorBuilder::triple_byte(Value* word, Value* byte) {
  Value* place = CreateShl(CreateAnd(byte, 3), 3);
  Value* three = integer_like(word, 3);
  if (!is_vector(word) || unit_.kind == VectorUnit::Kind::Generic) {
    return CreateShl(CreateMul(CreateAnd(CreateLShr(word, place), 255), three),
                     CreateAnd(place, 16));
  }
  llvm::Type* bytes = llvm::FixedVectorType::get(getInt8Ty(), 4 * unit_.lanes);
  Value* halves = CreateIntrinsic(
      unit_.kind == VectorUnit::Kind::Avx2 ? intrinsic::x86_avx2_pmadd_ub_sw
                                           : intrinsic::x86_avx512_pmaddubs_w_512,
      {}, {CreateBitCast(word, bytes), CreateBitCast(CreateShl(three, place), bytes)});
  return CreateBitCast(halves, word->getType());
}

Value* VectorBuilder::float_to_int(Value* value, bool rounds) {
  llvm::Type* integers = type_of(ir::Type::Int, is_vector(value));
  // x86's own conversions are the definition, but LLVM only promises that by their names.
  if (is_vector(value) && unit_.kind == VectorUnit::Kind::Avx512) {
    Value* current_rounding = getInt32(4);
    return CreateIntrinsic(
        rounds ? intrinsic::x86_avx512_mask_cvtps2dq_512 : intrinsic::x86_avx512_mask_cvttps2dq_512,
        {}, {value, llvm::Constant::getNullValue(integers), getInt16(0xffff), current_rounding});
  }
  if (is_vector(value) && unit_.kind == VectorUnit::Kind::Avx2) {
    return CreateIntrinsic(
        rounds ? intrinsic::x86_avx_cvt_ps2dq_256 : intrinsic::x86_avx_cvtt_ps2dq_256, {}, {value});
  }
  if (rounds) value = CreateUnaryIntrinsic(intrinsic::nearbyint, value);
  Value* fits = CreateFCmpOLT(CreateUnaryIntrinsic(intrinsic::fabs, value),
                              llvm::ConstantFP::get(value->getType(), 0x1p31));
  return CreateSelect(fits, CreateFPToSI(value, integers),
                      llvm::ConstantInt::get(integers, 1U << 31));
}

Value* VectorBuilder::divide(Value* dividend, Value* divisor, bool is_signed) {
  Value* by_zero = CreateIsNull(divisor);
  Value* negates = is_signed ? CreateICmpEQ(divisor, integer_like(divisor, ~0U)) : by_zero;
  Value* safe = CreateSelect(CreateOr(by_zero, negates), integer_like(divisor, 1), divisor);

  Value* quotient = nullptr;
  if (is_vector(dividend) && !llvm::isa<llvm::ConstantInt>(safe)) {
    quotient = divide_in_doubles(dividend, safe, is_signed);
  } else {
    if (is_vector(dividend)) safe = splat(safe);
    quotient = is_signed ? CreateSDiv(dividend, safe) : CreateUDiv(dividend, safe);
  }
  if (is_signed) quotient = CreateSelect(negates, CreateNeg(dividend), quotient);
  return CreateSelect(by_zero, integer_like(dividend, is_signed ? 0 : ~0U), quotient);
}

/// No CPU divides vectors of integers. The bias lifts an exact quotient clear of rounding error,
/// and is too small to carry any other, which is at least 2^-32 of itself short, to an integer.
Value* VectorBuilder::divide_in_doubles(Value* dividend, Value* divisor, bool is_signed) {
  const auto widen = [&](Value* value) {
    llvm::Type* doubles = value->getType()->getWithNewType(getDoubleTy());
    return is_signed ? CreateSIToFP(value, doubles) : CreateUIToFP(value, doubles);
  };
  Value* wide = widen(divisor);
  Value* reciprocal = CreateFDiv(llvm::ConstantFP::get(wide->getType(), 1 + 0x1p-40), wide);
  Value* quotient = CreateFMul(widen(dividend), splat(reciprocal));
  llvm::Type* integers = dividend->getType();
  return is_signed ? CreateFPToSI(quotient, integers) : CreateFPToUI(quotient, integers);
}

}  // namespace ingot::glsl::jit
