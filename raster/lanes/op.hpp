// The primitive operations. `evaluate` defines each one for every input, bit for bit; every lane
// type and the JIT must agree with it, apart from the sign and payload of a computed NaN.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#if __FINITE_MATH_ONLY__ || defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "-ffast-math, -Ofast and their parts change Ingot's bits: add -fno-fast-math for this file"
#endif

namespace ingot {

enum class Op : std::uint8_t {
  // Floats to a float.
  AddFloat,
  SubFloat,
  MulFloat,
  DivFloat,
  Fma,
  Sqrt,
  Negate,
  Abs,
  Lesser,   ///< a < b ? a : b
  Greater,  ///< a > b ? a : b
  Floor,
  RoundEven,
  DifferenceX,  ///< The quad's right lane minus its left, in this lane's row.
  DifferenceY,  ///< The quad's upper lane minus its lower, in this lane's column.
  // Integers to a float.
  IntToFloat,
  UIntToFloat,
  BitsToFloat,
  // A float to an integer.
  TruncateToInt,  ///< INT_MIN if it does not fit, or is NaN.
  RoundToInt,     ///< To even; otherwise as TruncateToInt.
  FloatToBits,
  // Integers to an integer.
  Add,
  Sub,
  Mul,
  DivSigned,    ///< 0 for a zero divisor; INT_MIN / -1 wraps.
  DivUnsigned,  ///< All ones for a zero divisor.
  And,
  Or,
  Xor,
  ShiftLeft,  ///< Shifts take the low five bits of the count.
  ShiftRightSigned,
  ShiftRightUnsigned,
  TripleByte,  ///< Three times byte b (0 to 3) of a, in the half of the word where that byte lies.
  MinSigned,
  MaxSigned,
  MinUnsigned,
  MaxUnsigned,
  // To a mask.
  LessFloat,
  LessEqualFloat,
  EqualFloat,
  LessSigned,
  LessUnsigned,
  Equal,
  Consecutive,  ///< Whether this lane holds its row's first value plus its own column.
  MaskAnd,
  MaskOr,
  MaskXor,
  MaskNot,
  // A mask and two values of one type, to that type.
  Select,
};

namespace detail {

inline std::uint32_t whole_float_to_int(float whole) {
  const bool fits = whole >= -0x1p31F && whole < 0x1p31F;
  return fits ? static_cast<std::uint32_t>(static_cast<std::int32_t>(whole)) : 0x80000000U;
}

inline std::uint32_t divide_signed(std::int64_t dividend, std::int64_t divisor) {
  return divisor == 0 ? 0 : static_cast<std::uint32_t>(dividend / divisor);
}

}  // namespace detail

/// One lane of `op`, on raw bits. Masks are 0 or 1. The lane is taken to equal its neighbours.
inline std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b = 0, std::uint32_t c = 0) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  const auto mask = [](bool value) { return static_cast<std::uint32_t>(value); };
  const auto x = std::bit_cast<float>(a);
  const auto y = std::bit_cast<float>(b);
  const auto i = static_cast<std::int32_t>(a);
  const auto j = static_cast<std::int32_t>(b);
  // clang-format off
  switch (op) {
    case Op::AddFloat: return bits(x + y);
    case Op::SubFloat: return bits(x - y);
    case Op::MulFloat: return bits(x * y);
    case Op::DivFloat: return bits(x / y);
    case Op::Fma: return bits(std::fma(x, y, std::bit_cast<float>(c)));
    case Op::Sqrt: return bits(std::sqrt(x));
    case Op::Negate: return a ^ 0x80000000U;
    case Op::Abs: return a & 0x7fffffffU;
    case Op::Lesser: return x < y ? a : b;
    case Op::Greater: return x > y ? a : b;
    case Op::Floor: return bits(std::floor(x));
    case Op::RoundEven: return bits(std::nearbyint(x));
    case Op::DifferenceX:
    case Op::DifferenceY: return bits(x - std::bit_cast<float>(a));
    case Op::IntToFloat: return bits(static_cast<float>(i));
    case Op::UIntToFloat: return bits(static_cast<float>(a));
    case Op::BitsToFloat:
    case Op::FloatToBits: return a;
    case Op::TruncateToInt: return detail::whole_float_to_int(std::trunc(x));
    case Op::RoundToInt: return detail::whole_float_to_int(std::nearbyint(x));
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::DivSigned: return detail::divide_signed(i, j);
    case Op::DivUnsigned: return b == 0 ? ~0U : a / b;
    case Op::And:
    case Op::MaskAnd: return a & b;
    case Op::Or:
    case Op::MaskOr: return a | b;
    case Op::Xor:
    case Op::MaskXor: return a ^ b;
    case Op::ShiftLeft: return a << (b & 31U);
    case Op::ShiftRightSigned: return static_cast<std::uint32_t>(i >> (b & 31U));
    case Op::ShiftRightUnsigned: return a >> (b & 31U);
    case Op::TripleByte: return (a >> 8 * (b & 3U) & 255U) * 3 << 8 * (b & 2U);
    case Op::MinSigned: return i < j ? a : b;
    case Op::MaxSigned: return i > j ? a : b;
    case Op::MinUnsigned: return std::min(a, b);
    case Op::MaxUnsigned: return std::max(a, b);
    case Op::LessFloat: return mask(x < y);
    case Op::LessEqualFloat: return mask(x <= y);
    case Op::EqualFloat: return mask(x == y);
    case Op::LessSigned: return mask(i < j);
    case Op::LessUnsigned: return mask(a < b);
    case Op::Equal: return mask(a == b);
    case Op::Consecutive: return 0;
    case Op::MaskNot: return a ^ 1U;
    case Op::Select: return a != 0 ? b : c;
  }
  // clang-format on
  return 0;
}

}  // namespace ingot
