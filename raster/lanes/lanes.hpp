// Numbers that stand for many shader invocations at once. A formula written on `Float<L>` gives
// the same bits for every lane type L: `Scalar`, `Quad`, `Simd` and the JIT's tracing lanes.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "raster/lanes/op.hpp"

namespace ingot {

/// A lane type names a representation `Rep<T>` for each element type, and gives `constant(T)`,
/// `apply<Op>(reps...)`, and for textures `Memory`, `gather`, `load_consecutive` and `if_all`.
template <class L>
concept Lanes = requires {
  typename L::template Rep<float>;
  typename L::Memory;
};

template <class T>
concept Integer32 = std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t>;

/// One float, int32_t, uint32_t or bool in each lane. Integers wrap.
template <class T, Lanes L>
class Lane {
  static constexpr bool is_float = std::same_as<T, float>;
  static constexpr bool is_signed = std::same_as<T, std::int32_t>;
  static constexpr bool is_mask = std::same_as<T, bool>;
  using Mask = Lane<bool, L>;

 public:
  using Rep = typename L::template Rep<T>;

  Lane() : rep_(L::constant(T{})) {}
  /// The same value in every lane. Doubles are refused, since they would round twice.
  template <class U>
    requires std::same_as<U, T> || (Integer32<U> && Integer32<T>)
  Lane(U value) : rep_(L::constant(static_cast<T>(value))) {}  // NOLINT(*-explicit-constructor)

  static Lane from_rep(const Rep& rep) { return Lane(rep, nullptr); }
  [[nodiscard]] const Rep& rep() const { return rep_; }

  template <Op op, class... Operands>
  static Lane of(const Operands&... operands) {
    return from_rep(L::template apply<op>(operands.rep()...));
  }

  // clang-format off
  friend Lane operator+(const Lane& a, const Lane& b) requires(!is_mask) { return of<is_float ? Op::AddFloat : Op::Add>(a, b); }
  friend Lane operator-(const Lane& a, const Lane& b) requires(!is_mask) { return of<is_float ? Op::SubFloat : Op::Sub>(a, b); }
  friend Lane operator*(const Lane& a, const Lane& b) requires(!is_mask) { return of<is_float ? Op::MulFloat : Op::Mul>(a, b); }
  friend Lane operator/(const Lane& a, const Lane& b) requires is_float { return of<Op::DivFloat>(a, b); }
  friend Lane operator/(const Lane& a, const Lane& b) requires Integer32<T> { return of<is_signed ? Op::DivSigned : Op::DivUnsigned>(a, b); }
  friend Lane operator-(const Lane& a) requires is_float { return of<Op::Negate>(a); }
  friend Lane operator-(const Lane& a) requires Integer32<T> { return Lane() - a; }

  friend Lane operator&(const Lane& a, const Lane& b) requires(!is_float) { return of<is_mask ? Op::MaskAnd : Op::And>(a, b); }
  friend Lane operator|(const Lane& a, const Lane& b) requires(!is_float) { return of<is_mask ? Op::MaskOr : Op::Or>(a, b); }
  friend Lane operator^(const Lane& a, const Lane& b) requires(!is_float) { return of<is_mask ? Op::MaskXor : Op::Xor>(a, b); }
  friend Lane operator~(const Lane& a) requires Integer32<T> { return a ^ -1; }
  friend Lane operator!(const Lane& a) requires is_mask { return of<Op::MaskNot>(a); }
  friend Lane operator<<(const Lane& a, const Lane& b) requires Integer32<T> { return of<Op::ShiftLeft>(a, b); }
  friend Lane operator>>(const Lane& a, const Lane& b) requires Integer32<T> { return of<is_signed ? Op::ShiftRightSigned : Op::ShiftRightUnsigned>(a, b); }

  friend Mask operator==(const Lane& a, const Lane& b) requires(!is_mask) { return Mask::template of<is_float ? Op::EqualFloat : Op::Equal>(a, b); }
  friend Mask operator!=(const Lane& a, const Lane& b) requires(!is_mask) { return !(a == b); }
  friend Mask operator<(const Lane& a, const Lane& b) requires is_float { return Mask::template of<Op::LessFloat>(a, b); }
  friend Mask operator<(const Lane& a, const Lane& b) requires Integer32<T> { return Mask::template of<is_signed ? Op::LessSigned : Op::LessUnsigned>(a, b); }
  friend Mask operator<=(const Lane& a, const Lane& b) requires is_float { return Mask::template of<Op::LessEqualFloat>(a, b); }
  friend Mask operator<=(const Lane& a, const Lane& b) requires Integer32<T> { return !(b < a); }
  friend Mask operator>(const Lane& a, const Lane& b) requires(!is_mask) { return b < a; }
  friend Mask operator>=(const Lane& a, const Lane& b) requires(!is_mask) { return b <= a; }
  // clang-format on

  /// Takes both operands as unsigned, as Mesa and NVIDIA do; all ones for a zero divisor.
  friend Lane operator%(const Lane& a, const Lane& b)
    requires Integer32<T>
  {
    return of<Op::Select>(b == 0, Lane(-1), a - of<Op::DivUnsigned>(a, b) * b);
  }

  Lane& operator+=(const Lane& other) { return *this = *this + other; }
  Lane& operator-=(const Lane& other) { return *this = *this - other; }
  Lane& operator*=(const Lane& other) { return *this = *this * other; }
  Lane& operator&=(const Lane& other) { return *this = *this & other; }
  Lane& operator|=(const Lane& other) { return *this = *this | other; }

 private:
  Lane(const Rep& rep, std::nullptr_t /*tag*/) : rep_(rep) {}

  Rep rep_;
};

template <Lanes L>
using Float = Lane<float, L>;
template <Lanes L>
using Int = Lane<std::int32_t, L>;
template <Lanes L>
using UInt = Lane<std::uint32_t, L>;
template <Lanes L>
using Mask = Lane<bool, L>;

/// The same bits, read as signed or unsigned.
template <Integer32 T, Lanes L>
Int<L> as_int(const Lane<T, L>& value) {
  return Int<L>::from_rep(value.rep());
}
template <Integer32 T, Lanes L>
UInt<L> as_uint(const Lane<T, L>& value) {
  return UInt<L>::from_rep(value.rep());
}

/// The raw bits. Those of a NaN differ between CPUs: see `float_bits_to_uint`.
template <Lanes L>
UInt<L> raw_bits(const Float<L>& value) {
  return UInt<L>::template of<Op::FloatToBits>(value);
}
template <Integer32 T, Lanes L>
Float<L> from_bits(const Lane<T, L>& bits) {
  return Float<L>::template of<Op::BitsToFloat>(bits);
}

}  // namespace ingot
