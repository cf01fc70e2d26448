// No result depends on the lane type, or on the sign and payload of a NaN.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "raster/lanes/simd.hpp"
#include "raster/math/math.hpp"
#include "raster/texture/convert.hpp"
#include "tests/math/floats.hpp"

namespace ingot {
namespace {

/// Three random words, as each type.
template <Lanes L>
struct Operands {
  UInt<L> u, v, w;
  Int<L> i = as_int(u), j = as_int(v), k = as_int(w);
  Float<L> x = from_bits(u), y = from_bits(v), z = from_bits(w);
  Mask<L> p = i < 0, q = j < 0;
  Vec3<Float<L>> a{x, y, z}, b{z, x, x};
};

template <Lanes L>
struct Result {
  const char* expression;
  UInt<L> bits;
};

/// Collects results as the bits that a shader could see.
template <Lanes L>
struct Results {
  std::vector<Result<L>> all;

  [[gnu::noinline]] void add(const char* text, const UInt<L>& x) { all.push_back({text, x}); }
  [[gnu::noinline]] void add(const char* text, const Float<L>& x) {
    add(text, float_bits_to_uint(x));
  }
  void add(const char* text, const Int<L>& x) { add(text, as_uint(x)); }
  void add(const char* text, const Mask<L>& x) { add(text, select(x, 1U, 0U)); }
  template <class T, int N>
  void add(const char* text, const Vec<T, N>& x) {
    for (int i = 0; i < N; ++i) add(text, x[i]);
  }
  void add(const char* text, const auto& first, const auto&... rest)
    requires(sizeof...(rest) > 0)
  {
    add(text, first);
    (add(text, rest), ...);
  }
};

#define ADD(...) results.add(#__VA_ARGS__, __VA_ARGS__)

/// Between them these use every `Op` apart from `Consecutive`.
template <Lanes L>
void add_integer_results(const Operands<L>& operands, Results<L>& results) {
  const auto& [u, v, w, i, j, k, x, y, z, p, q, a, b] = operands;
  ADD(i + j, i - j, i * j, i / j, u / v, i % j);
  ADD(u & v, u | v, u ^ v, ~u, u << v, u >> v, i >> j);
  ADD(min(i, j), max(i, j), min(u, v), max(u, v), abs(i), sign(i));
  ADD(i < j, u < v, i == j, p & q, p | q, p ^ q, !p, select(p, j, k));
  ADD(to_float(i), to_float(u));
  ADD(bit_count(u), bitfield_reverse(u), find_lsb(u), find_msb(u), find_msb(i));
  ADD(bitfield_extract(i, j, k), bitfield_extract(u, j, k), bitfield_insert(u, v, j, k));
  ADD(add_carry(u, v).high, sub_borrow(u, v).high);
  ADD(mul_extended(u, v).high, mul_extended(i, j).high);
  ADD(unpack_unorm4x8(u), unpack_snorm4x8(u), unpack_unorm2x16(u), unpack_snorm2x16(u));
  ADD(unpack_half2x16(u), unpack_rgba8(u));
}

template <Lanes L>
void add_float_results(const Operands<L>& operands, Results<L>& results) {
  const auto& [u, v, w, i, j, k, x, y, z, p, q, a, b] = operands;
  ADD(x + y, x - y, x * y, x / y, x * y + z, fma(x, y, z), sqrt(x), -x, abs(x));
  ADD(x < y, x <= y, x == y, isinf(x), select(x < y, y, z));
  ADD(at_most(x, y), at_least(x, y), min(x, y), max(x, y), clamp(x, y, z));
  ADD(floor(x), round(x), ceil(x), trunc(x), fract(x), mod(x, y), modf(x).fraction);
  ADD(truncate_to_int(x), round_to_int(x), to_int(x), to_uint(x));
  ADD(dfdx(x), dfdy(x), fwidth(x, y < z));
  ADD(sign(x), step(x, y), mix(x, y, z), smoothstep(x, y, z));
  ADD(frexp(x).significand, frexp(x).exponent, ldexp(x, to_int(y)));
  ADD(exp(x), exp2(x), log(x), log2(x), pow(x, y), inversesqrt(x));
  ADD(radians(x), degrees(x), sin(x), cos(x), tan(x));
  ADD(asin(x), acos(x), atan(x), atan2(y, x));
  ADD(sinh(x), cosh(x), tanh(x), asinh(x), acosh(x), atanh(x));
  ADD(distance(a, b), normalize(a), cross(a, b), reflect(a, b), refract(a, b, y));
  ADD(faceforward(a, a, b), inverse(Mat3<Float<L>>{{a, b, a * b}}) * a);
  ADD(pack_unorm4x8(vec4(a, x)), pack_snorm4x8(vec4(a, x)), pack_rgba8(vec4(a, x)));
  ADD(pack_unorm2x16(a.xy()), pack_snorm2x16(a.xy()), pack_half2x16(a.xy()));
}

using Row = std::array<std::uint32_t, Simd::columns>;

/// A word for each lane of `Simd`.
struct Block {
  Row lower{};
  Row upper{};

  template <Lanes L>
  [[nodiscard]] UInt<L> load(std::size_t column) const {
    return UInt<L>::from_rep(L::load(&lower[column], &upper[column]));
  }
};

/// Floats and integers, special, ordinary and arbitrary.
std::uint32_t interesting_word(Random& random) {
  static constexpr std::array specials{0.0F,     0.5F,    1.0F,   1.5F,     2.0F,        3.0F,
                                       4.0F,     2.5F,    128.0F, 0x1p23F,  0x1p31F,     0x1p32F,
                                       65520.0F, largest, 1e-45F, infinity, not_a_number};
  switch (random.word() % 5) {
    case 0:
      return bits_of(specials[random.word() % specials.size()]) | (random.word() << 31);
    case 1:
      return bits_of(random.between(-1, 1));
    case 2:
      return bits_of(random.between(-150, 150));
    case 3:
      return random.word() % 40 - 4;
    default:
      return random.word();
  }
}

Block random_block(Random& random) {
  Block block;
  for (std::uint32_t& word : block.lower) word = interesting_word(random);
  for (std::uint32_t& word : block.upper) word = interesting_word(random);
  return block;
}

template <Lanes L>
std::vector<Result<L>> all_results(const std::array<Block, 3>& blocks, std::size_t column) {
  const Operands<L> operands{blocks[0].load<L>(column), blocks[1].load<L>(column),
                             blocks[2].load<L>(column)};
  Results<L> results;
  add_integer_results(operands, results);
  add_float_results(operands, results);
  return results.all;
}

// `Quad` evaluates each of its lanes with `Scalar`.
TEST(SameBits, OnSimdAsOnPlainLanes) {
  Random random;
  for (int trial = 0; trial < 2000; ++trial) {
    const std::array blocks{random_block(random), random_block(random), random_block(random)};
    const std::vector<Result<Simd>> fast = all_results<Simd>(blocks, 0);
    for (std::size_t column = 0; column < Simd::columns; column += 2) {
      const std::vector<Result<Quad>> plain = all_results<Quad>(blocks, column);
      for (std::size_t n = 0; n < plain.size(); ++n) {
        Block seen;
        Simd::store(seen.lower.data(), seen.upper.data(), fast[n].bits.rep());
        ASSERT_EQ(seen.load<Quad>(column).rep(), plain[n].bits.rep())
            << fmt::format("result {}, among {}, in trial {}", n, plain[n].expression, trial);
      }
    }
  }
}

TEST(SameBits, WhateverTheSignAndPayloadOfANan) {
  Random random;
  const auto any_nan = [&] { return random.word() | 0x7fc00000U; };
  for (int trial = 0; trial < 2000; ++trial) {
    std::array<UInt<Quad>, 3> words{};
    std::array<UInt<Quad>, 3> other_words{};
    for (std::size_t n = 0; n < 3; ++n) {
      const bool is_nan = random.word() % 2 == 0;
      words[n] = is_nan ? any_nan() : interesting_word(random);
      other_words[n] = is_nan ? any_nan() : words[n];
    }
    Results<Quad> first;
    Results<Quad> second;
    add_float_results<Quad>({words[0], words[1], words[2]}, first);
    add_float_results<Quad>({other_words[0], other_words[1], other_words[2]}, second);
    for (std::size_t n = 0; n < first.all.size(); ++n) {
      ASSERT_EQ(first.all[n].bits.rep(), second.all[n].bits.rep())
          << fmt::format("result {}, among {}, in trial {}", n, first.all[n].expression, trial);
    }
  }
}

TEST(Simd, TellsWhichLanesFollowTheFirstOfTheirRow) {
  Block block;
  for (std::uint32_t column = 0; column < Simd::columns; ++column) {
    block.lower[column] = 7 + column;
    block.upper[column] = column == 1 ? 0 : 90 + column;
  }
  const auto consecutive = Mask<Simd>::of<Op::Consecutive>(block.load<Simd>(0));
  EXPECT_EQ(Simd::lane_bits((!consecutive).rep()), 1U << 17);
  EXPECT_FALSE(any_lane(consecutive & (block.load<Simd>(0) == 0U)));
}

}  // namespace
}  // namespace ingot
