#include "glsl/ir/simplify.hpp"

#include "glsl/ir/stepping.hpp"

namespace ingot::glsl::ir {
namespace {

constexpr std::uint32_t float_one = 0x3f800000;

/// The constant k for which `x op k` is x.
std::optional<std::uint32_t> identity_of(Op op) {
  switch (op) {
    case Op::MulFloat:
    case Op::DivFloat:
      return float_one;
    case Op::Mul:
    case Op::DivSigned:
    case Op::DivUnsigned:
    case Op::MaskAnd:
      return 1;
    case Op::And:
      return ~0U;
    case Op::SubFloat:
    case Op::Add:
    case Op::Sub:
    case Op::Or:
    case Op::Xor:
    case Op::ShiftLeft:
    case Op::ShiftRightSigned:
    case Op::ShiftRightUnsigned:
    case Op::MaskOr:
    case Op::MaskXor:
      return 0;
    default:
      return std::nullopt;
  }
}

/// Whether `x op k` is k.
bool absorbs(Op op, std::uint32_t k) {
  if (op == Op::MaskOr) return k == 1;
  return k == 0 && (op == Op::Mul || op == Op::And || op == Op::MaskAnd);
}

/// The operation that `op` undoes.
std::optional<Op> inverse_of(Op op) {
  if (op == Op::MaskNot || op == Op::Negate) return op;
  if (op == Op::FloatToBits) return Op::BitsToFloat;
  if (op == Op::BitsToFloat) return Op::FloatToBits;
  return std::nullopt;
}

bool has_exact_reciprocal(std::uint32_t float_bits) {
  const std::uint32_t exponent = float_bits >> 23U & 0xffU;
  return (float_bits & 0x7fffffU) == 0 && exponent >= 1 && exponent <= 253;
}

Value with_constant(Builder& builder, Op op, Value a, Value b, std::uint32_t k) {
  if (identity_of(op) == k) return a;
  if (absorbs(op, k)) return b;
  if (op == Op::DivFloat && has_exact_reciprocal(k)) {
    return builder.primitive(Op::MulFloat, a,
                             builder.constant(Type::Float, evaluate(op, float_one, k)));
  }
  return 0;
}

Value with_itself(Builder& builder, Op op, Value a) {
  switch (op) {
    case Op::Sub:
    case Op::Xor:
      return builder.constant(Type::Int, 0);
    case Op::Equal:
      return builder.constant(Type::Mask, 1);
    case Op::And:
    case Op::Or:
    case Op::MaskAnd:
    case Op::MaskOr:
    case Op::Lesser:
    case Op::Greater:
      return a;
    default:
      return 0;
  }
}

/// (x op d) op e becomes x op (d op e), if that takes an operation out of the kernel.
Value reassociated(Builder& builder, Op op, Value a, Value b) {
  const Function& function = builder.function();
  const bool is_associative = op == Op::Add || op == Op::Mul || op == Op::MaskAnd;
  if (!is_associative || !function[a].is(op) || function[a].rate <= Rate::Draw) return 0;
  const auto [x, d, unused] = function[a].operands;
  if (function[d].rate > Rate::Draw || function[b].rate > Rate::Draw) return 0;
  return builder.primitive(op, x, builder.primitive(op, d, b));
}

Value simplify_select(Builder& builder, Value condition, Value yes, Value no) {
  if (const auto known = builder.constant_bits(condition)) return *known != 0 ? yes : no;
  if (yes == no) return yes;
  const Instruction& test = builder.function()[condition];
  return test.is(Op::MaskNot) ? builder.primitive(Op::Select, test.operands[0], no, yes) : 0;
}

/// False is always safe, since it only chooses the general way to read.
Value simplify_consecutive(Builder& builder, Value index) {
  const Function& function = builder.function();
  const Instruction sum = function[index];
  if (sum.rate <= Rate::Draw || !may_be_in_step(function, index)) {
    return builder.constant(Type::Mask, 0);
  }
  const bool is_shifted = sum.is(Op::Add) && function[sum.operands[1]].rate <= Rate::Draw;
  return is_shifted ? builder.primitive(Op::Consecutive, sum.operands[0]) : 0;
}

}  // namespace

bool is_commutative(Op op) {
  switch (op) {
    case Op::AddFloat:
    case Op::MulFloat:
    case Op::EqualFloat:
    case Op::Add:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Equal:
    case Op::MaskAnd:
    case Op::MaskOr:
    case Op::MaskXor:
      return true;
    default:
      return false;
  }
}

Value simplify(Builder& builder, Op op, const std::array<Value, 3>& operands) {
  const auto [a, b, c] = operands;
  if (op == Op::Select) return simplify_select(builder, a, b, c);
  const Instruction first = builder.function()[a];
  if (op == Op::Consecutive) return simplify_consecutive(builder, a);
  if (const auto inverse = inverse_of(op); inverse && first.is(*inverse)) return first.operands[0];
  if (b == 0 || c != 0) return 0;
  if (a == b) return with_itself(builder, op, a);
  if (const auto k = builder.constant_bits(b)) {
    if (const Value simpler = with_constant(builder, op, a, b, *k)) return simpler;
  }
  return reassociated(builder, op, a, b);
}

}  // namespace ingot::glsl::ir
