// The lane type of native stages and of the rasterizer: two rows of pixels, one vector each, so
// that a screen-aligned read is a plain load and a vertical derivative one subtraction.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "raster/lanes/lanes.hpp"
#include "raster/lanes/simd_primitives.hpp"

namespace ingot {
namespace simd {

template <class To, class From>
[[gnu::always_inline]] inline To cast(const From& from) {
  return To(std::bit_cast<typename To::register_type>(from.data));
}

/// 0, 1, 2 and so on.
inline Ints column_numbers() {
  static constexpr std::array<std::int32_t, 16> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                        8, 9, 10, 11, 12, 13, 14, 15};
  return Ints::load_unaligned(numbers.data());
}

/// By the compiler's own vector operators, since g++ 12 gives intrinsics no immediate count.
template <Op op>
[[gnu::always_inline]] inline Ints shift(Ints value, Ints count) {
  using Signed = std::int32_t __attribute__((vector_size(sizeof(Ints))));
  using Unsigned = std::uint32_t __attribute__((vector_size(sizeof(Ints))));
  using Vector = std::conditional_t<op == Op::ShiftRightSigned, Signed, Unsigned>;
  const auto bits = std::bit_cast<Vector>(value.data);
  const Vector by = std::bit_cast<Vector>(count.data) & 31;
  return std::bit_cast<Ints::register_type>(op == Op::ShiftLeft ? bits << by : bits >> by);
}

[[gnu::always_inline]] inline Ints triple_byte(Ints words, Ints byte) {
  const Ints place = shift<Op::ShiftLeft>(byte, Ints(3));
  // NOLINTBEGIN(portability-simd-intrinsics)
#if defined(__AVX512BW__)
  return _mm512_maddubs_epi16(words, shift<Op::ShiftLeft>(Ints(3), place));
#elif defined(__AVX2__) && !defined(__AVX512F__)
  return _mm256_maddubs_epi16(words, shift<Op::ShiftLeft>(Ints(3), place));
#else
  const Ints value = shift<Op::ShiftRightUnsigned>(words, place) & Ints(255);
  return shift<Op::ShiftLeft>(value + value + value, place & Ints(16));
#endif
  // NOLINTEND(portability-simd-intrinsics)
}

// clang-format off
template <Op op>
[[gnu::always_inline]] inline auto apply(Floats a) {
  if constexpr (op == Op::Sqrt) return simd::sqrt(a);
  if constexpr (op == Op::Negate) return a ^ Floats(-0.0F);
  if constexpr (op == Op::Abs) return cast<Floats>(cast<Ints>(a) & Ints(0x7fffffff));
  if constexpr (op == Op::Floor) return floor(a);
  if constexpr (op == Op::RoundEven) return round_even(a);
  if constexpr (op == Op::DifferenceX) return odd_lanes(a) - even_lanes(a);
  if constexpr (op == Op::TruncateToInt) return truncate_to_int(a);
  if constexpr (op == Op::RoundToInt) return round_to_int(a);
  if constexpr (op == Op::FloatToBits) return cast<Ints>(a);
}

template <Op op>
[[gnu::always_inline]] inline auto apply(Floats a, Floats b) {
  if constexpr (op == Op::AddFloat) return a + b;
  if constexpr (op == Op::SubFloat) return a - b;
  if constexpr (op == Op::MulFloat) return a * b;
  if constexpr (op == Op::DivFloat) return divide(a, b);
  if constexpr (op == Op::Lesser) return lesser(a, b);
  if constexpr (op == Op::Greater) return greater(a, b);
  if constexpr (op == Op::LessFloat) return a < b;
  if constexpr (op == Op::LessEqualFloat) return a <= b;
  if constexpr (op == Op::EqualFloat) return a == b;
}

template <Op op>
[[gnu::always_inline]] inline auto apply(Ints a, Ints b) {
  if constexpr (op == Op::Add) return cast<Ints>(cast<UInts>(a) + cast<UInts>(b));
  if constexpr (op == Op::Sub) return cast<Ints>(cast<UInts>(a) - cast<UInts>(b));
  if constexpr (op == Op::Mul) return cast<Ints>(cast<UInts>(a) * cast<UInts>(b));
  if constexpr (op == Op::DivSigned || op == Op::DivUnsigned) return each_lane<op, Ints>(a, b);
  if constexpr (op == Op::And) return a & b;
  if constexpr (op == Op::Or) return a | b;
  if constexpr (op == Op::Xor) return a ^ b;
  if constexpr (op == Op::ShiftLeft || op == Op::ShiftRightSigned || op == Op::ShiftRightUnsigned) return shift<op>(a, b);
  if constexpr (op == Op::TripleByte) return triple_byte(a, b);
  if constexpr (op == Op::MinSigned) return xsimd::min(a, b);
  if constexpr (op == Op::MaxSigned) return xsimd::max(a, b);
  if constexpr (op == Op::MinUnsigned) return cast<Ints>(xsimd::min(cast<UInts>(a), cast<UInts>(b)));
  if constexpr (op == Op::MaxUnsigned) return cast<Ints>(xsimd::max(cast<UInts>(a), cast<UInts>(b)));
  if constexpr (op == Op::LessSigned) return cast<Bools>(a < b);
  if constexpr (op == Op::LessUnsigned) return cast<Bools>((a ^ Ints(INT32_MIN)) < (b ^ Ints(INT32_MIN)));
  if constexpr (op == Op::Equal) return cast<Bools>(a == b);
}

template <Op op>
[[gnu::always_inline]] inline auto apply(Ints a) {
  if constexpr (op == Op::IntToFloat) return xsimd::to_float(a);
  if constexpr (op == Op::UIntToFloat) {
    // Both halves convert exactly, so the sum rounds once.
    const Floats high = xsimd::to_float(apply<Op::ShiftRightUnsigned>(a, Ints(16)));
    return high * Floats(65536.0F) + xsimd::to_float(a & Ints(0xffff));
  }
  if constexpr (op == Op::BitsToFloat) return cast<Floats>(a);
  if constexpr (op == Op::Consecutive) return cast<Bools>(a == apply<Op::Add>(Ints(first_lane(a)), column_numbers()));
}

template <Op op>
[[gnu::always_inline]] inline Bools apply(Bools a, Bools b) {
  if constexpr (op == Op::MaskAnd) return a & b;
  if constexpr (op == Op::MaskOr) return a | b;
  if constexpr (op == Op::MaskXor) return (a | b) & ~(a & b);
}

template <Op op> requires(op == Op::MaskNot)
[[gnu::always_inline]] inline Bools apply(Bools a) { return ~a; }
template <Op op> requires(op == Op::Fma)
[[gnu::always_inline]] inline Floats apply(Floats a, Floats b, Floats c) { return fma(a, b, c); }
template <Op op> requires(op == Op::Select)
[[gnu::always_inline]] inline Floats apply(Bools mask, Floats a, Floats b) { return xsimd::select(mask, a, b); }
template <Op op> requires(op == Op::Select)
[[gnu::always_inline]] inline Ints apply(Bools mask, Ints a, Ints b) { return simd::select(cast<IntBools>(mask), a, b); }
// clang-format on

/// Copied a register at a time. g++ would copy the bytes in halves, and stall reloading them whole.
template <class Batch>
struct Rows {
  Rows(const Batch& lower_row, const Batch& upper_row)
      : lower(lower_row.data), upper(upper_row.data) {}
  Rows(const Rows& other) : Rows(other.lower, other.upper) {}
  Rows& operator=(const Rows& other) {  // NOLINT(*-self-assignment)
    lower.data = other.lower.data;
    upper.data = other.upper.data;
    return *this;
  }
  ~Rows() = default;

  Batch lower;
  Batch upper;
};

}  // namespace simd

struct Simd {
  template <class T>
  using Rep = simd::Rows<
      std::conditional_t<std::same_as<T, float>, simd::Floats,
                         std::conditional_t<std::same_as<T, bool>, simd::Bools, simd::Ints>>>;
  using Words = Rep<std::uint32_t>;
  using Memory = const std::uint32_t*;
  static constexpr int columns = simd::width;

  static Rep<float> constant(float value) { return {simd::Floats(value), simd::Floats(value)}; }
  static Rep<bool> constant(bool value) { return {simd::Bools(value), simd::Bools(value)}; }
  static Words constant(Integer32 auto value) {
    const simd::Ints row(static_cast<std::int32_t>(value));
    return {row, row};
  }

  template <Op op, class... Reps>
  [[gnu::always_inline]] static auto apply(const Reps&... operands) {
    if constexpr (op == Op::DifferenceY) {
      const simd::Floats difference = ((operands.upper - operands.lower), ...);
      return Rep<float>{difference, difference};
    } else {
      using Row = decltype(simd::apply<op>(operands.lower...));
      return simd::Rows<Row>{simd::apply<op>(operands.lower...),
                             simd::apply<op>(operands.upper...)};
    }
  }

  static Words gather(Memory words, const Words& index) {
    return {simd::gather(words, index.lower), simd::gather(words, index.upper)};
  }
  static std::pair<Words, Words> gather_pairs(Memory words, const Words& index) {
    const auto lower = simd::gather_pairs(words, index.lower);
    const auto upper = simd::gather_pairs(words, index.upper);
    return {{lower.first, upper.first}, {lower.second, upper.second}};
  }
  static Words load_consecutive(Memory words, const Words& index) {
    return load(words + simd::first_lane(index.lower), words + simd::first_lane(index.upper));
  }
  static auto if_all(const Rep<bool>& condition, const auto& fast, const auto& general) {
    return all(condition) ? fast() : general();
  }

  static bool all(const Rep<bool>& mask) { return xsimd::all(mask.lower & mask.upper); }
  static bool any(const Rep<bool>& mask) { return xsimd::any(mask.lower | mask.upper); }
  /// A bit for each lane: the lower row's from bit 0, and the upper row's from bit 16.
  static std::uint32_t lane_bits(const Rep<bool>& mask) {
    return simd::lane_bits(mask.lower) | simd::lane_bits(mask.upper) << 16;
  }
  static Words load(const std::uint32_t* lower, const std::uint32_t* upper) {
    return {simd::cast<simd::Ints>(simd::UInts::load_unaligned(lower)),
            simd::cast<simd::Ints>(simd::UInts::load_unaligned(upper))};
  }
  /// If the rows are one, the lower wins.
  static void store(std::uint32_t* lower, std::uint32_t* upper, const Words& words) {
    simd::cast<simd::UInts>(words.upper).store_unaligned(upper);
    simd::cast<simd::UInts>(words.lower).store_unaligned(lower);
  }
};

}  // namespace ingot
