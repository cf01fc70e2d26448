// Integer functions, and conversions between floats and integers, halves and texels.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "raster/math/math.hpp"
#include "raster/texture/convert.hpp"
#include "tests/math/floats.hpp"

namespace ingot {
namespace {

using Word = UInt<Scalar>;
using Number = Float<Scalar>;

std::vector<std::uint32_t> edges_and_random_words() {
  std::vector<std::uint32_t> words;
  for (int bit = 0; bit < 32; ++bit) {
    words.insert(words.end(), {1U << bit, (1U << bit) - 1, ~0U << bit, ~(1U << bit)});
  }
  Random random;
  for (int i = 0; i < 5000; ++i) words.push_back(random.word());
  return words;
}

int highest_bit(std::uint32_t word) { return 31 - std::countl_zero(word); }

TEST(Bits, AreCountedFoundAndReversed) {
  for (const std::uint32_t word : edges_and_random_words()) {
    const auto number = static_cast<std::int32_t>(word);
    ASSERT_EQ(bit_count(number), std::popcount(word));
    ASSERT_EQ(find_lsb(number), word == 0 ? -1 : std::countr_zero(word));
    ASSERT_EQ(find_msb(word), highest_bit(word));
    ASSERT_EQ(find_msb(number), highest_bit(number < 0 ? ~word : word));
    for (int bit = 0; bit < 32; ++bit) {
      ASSERT_EQ(bitfield_reverse(word) >> bit & 1U, word >> (31 - bit) & 1U);
    }
  }
}

TEST(Bits, EveryFieldIsExtractedAndInserted) {
  Random random;
  for (int offset = 0; offset <= 32; ++offset) {
    for (int bits = 0; offset + bits <= 32; ++bits) {
      const std::uint32_t word = random.word();
      const std::uint32_t other = random.word();
      const std::int64_t range = std::int64_t{1} << bits;
      const std::int64_t field = (std::int64_t{word} >> offset) % range;
      ASSERT_EQ(bitfield_extract(word, offset, bits), field);
      ASSERT_EQ(bitfield_extract(static_cast<std::int32_t>(word), offset, bits),
                2 * field >= range ? field - range : field);
      ASSERT_EQ(bitfield_insert(word, other, offset, bits),
                word - (field << offset) + ((other % range) << offset));
    }
  }
}

template <class T>
std::uint64_t joined(const Extended<T, Scalar>& words) {
  return std::uint64_t{words.high.rep()} << 32 | words.low.rep();
}

TEST(Bits, ExtendedArithmeticAgreesWith64Bits) {
  std::vector<std::uint32_t> words = edges_and_random_words();
  words.resize(300);
  for (const std::uint32_t a : words) {
    for (const std::uint32_t b : words) {
      ASSERT_EQ(joined(add_carry(Word(a), Word(b))), std::uint64_t{a} + b);
      ASSERT_EQ(joined(sub_borrow(Word(a), Word(b))), (std::uint64_t{a} - b) & 0x1ffffffffU);
      ASSERT_EQ(joined(mul_extended(Word(a), Word(b))), std::uint64_t{a} * b);
      ASSERT_EQ(static_cast<std::int64_t>(joined(mul_extended(Int<Scalar>(a), Int<Scalar>(b)))),
                std::int64_t{static_cast<std::int32_t>(a)} * static_cast<std::int32_t>(b));
    }
  }
}

TEST(Packing, PutsTheFirstComponentLowestAndClamps) {
  EXPECT_EQ(value_of(pack_unorm4x8<Scalar>({0.2F, 0.5F, -1.0F, 7.0F})), 0xff008033U);
  EXPECT_EQ(value_of(pack_snorm4x8<Scalar>({-2.0F, 0.5F, -0.25F, 1.0F})), 0x7fe04081U);
  EXPECT_EQ(value_of(pack_unorm2x16<Scalar>({not_a_number, 0.2F})), 0x33330000U);
  EXPECT_EQ(value_of(pack_snorm2x16<Scalar>({not_a_number, infinity})), 0x7fff8001U);
  EXPECT_EQ(value_of(pack_half2x16<Scalar>({1.0F, -2.0F})), 0xc0003c00U);
  EXPECT_EQ(value_of(unpack_half2x16(Word(0xc0003c00U)).x), 1.0F);
  EXPECT_EQ(value_of(unpack_half2x16(Word(0xc0003c00U)).y), -2.0F);
}

TEST(Packing, EveryFieldUnpacksCorrectlyRoundedAndComesBack) {
  const auto ratio = [](int field, double one) {
    return static_cast<float>(std::max(field / one, -1.0));
  };
  for (int field = 0; field < 65536; ++field) {
    const Word word = static_cast<std::uint32_t>(field) << 16 | 0x1234U;
    ASSERT_EQ(value_of(unpack_unorm2x16(word).y), ratio(field, 65535));
    ASSERT_EQ(value_of(unpack_snorm2x16(word).y), ratio(static_cast<std::int16_t>(field), 32767));
    ASSERT_EQ(value_of(unpack_unorm4x8(word).z), ratio(field % 256, 255));
    ASSERT_EQ(value_of(unpack_snorm4x8(word).z), ratio(static_cast<std::int8_t>(field), 127));
    ASSERT_EQ(pack_unorm2x16(unpack_unorm2x16(word)).rep(), word.rep());
    ASSERT_EQ(pack_unorm4x8(unpack_unorm4x8(word)).rep(), word.rep());
    // The lowest signed field is a second -1.
    if (field % 256 == 128 || field / 256 == 128) continue;
    ASSERT_EQ(pack_snorm2x16(unpack_snorm2x16(word)).rep(), word.rep());
    ASSERT_EQ(pack_snorm4x8(unpack_snorm4x8(word)).rep(), word.rep());
  }
}

TEST(Conversion, ToIntegersTruncatesAndSaturates) {
  std::vector<float> values{infinity, not_a_number, 0.99999994F, 1.5F};
  for (const float edge : {0.0F, 0x1p31F, 0x1p32F}) {
    values.insert(values.end(), {std::nextafter(edge, 0.0F), edge, std::nextafter(edge, infinity)});
  }
  Random random;
  for (int i = 0; i < 10'000; ++i) values.push_back(random.any_between(0.25F, 0x1p34F));

  for (const float magnitude : values) {
    for (const float x : {magnitude, -magnitude}) {
      const double whole = std::isnan(x) ? 0 : std::trunc(double{x});
      ASSERT_EQ(to_int(x), std::clamp(whole, -0x1p31, 0x1p31 - 1)) << x;
      ASSERT_EQ(to_uint(x), std::clamp(whole, 0.0, 0x1p32 - 1)) << x;
    }
  }
}

TEST(Conversion, EveryNanHasTheSameBits) {
  EXPECT_EQ(float_bits_to_uint(float_of(0xffc12345U)), 0x7fc00000U);
  EXPECT_EQ(float_bits_to_uint(-0.0F), 0x80000000U);
}

TEST(Unorm8, EveryByteReadsCorrectlyRoundedAndComesBack) {
  for (int byte = 0; byte < 256; ++byte) {
    const Number value = unorm8_to_float(Word(byte));
    ASSERT_EQ(value_of(value), static_cast<float>(byte / 255.0));
    ASSERT_EQ(value_of(float_to_unorm8(value)), byte);
    // How packs read a byte.
    ASSERT_EQ(value_of(to_int(value * 255.0F)), byte);
  }
}

TEST(Unorm8, EveryFilteredSumDividesCorrectlyRounded) {
  int wrong = 0;
  for (int sum = 0; sum <= 255 << 16; ++sum) {
    const float quotient = value_of(divide_by_255(Int<Scalar>(sum), 0x1p-16F));
    if (quotient != static_cast<float>(sum) / (255 << 16)) ++wrong;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(Unorm8, WritesToTheNearestByte) {
  const auto written = [](double x) {
    return value_of(float_to_unorm8(Number(static_cast<float>(x))));
  };
  for (int byte = 0; byte < 256; ++byte) {
    ASSERT_EQ(written((byte - 0.499) / 255), byte);
    ASSERT_EQ(written((byte + 0.499) / 255), byte);
  }
  EXPECT_EQ(written(0.5), 128);
  EXPECT_EQ(written(infinity), 255);
  EXPECT_EQ(written(-infinity), 0);
  EXPECT_EQ(written(not_a_number), 0);
}

/// Of a positive half, with infinity taken as the next value in the sequence.
float half_value(std::uint32_t half) {
  const auto exponent = static_cast<int>(half / 1024);
  const auto mantissa = static_cast<float>(half % 1024);
  return exponent == 0 ? std::ldexp(mantissa, -24) : std::ldexp(1024 + mantissa, exponent - 25);
}

std::uint32_t to_half(float x) { return value_of(float_to_half(Number(x))); }

TEST(Half, EveryOneReadsExactlyAndComesBack) {
  for (std::uint32_t half = 0; half < 65536; ++half) {
    const std::uint32_t magnitude = half % 0x8000;
    const float value = value_of(half_to_float(Word(half)));
    if (magnitude > 0x7c00) {
      ASSERT_TRUE(std::isnan(value));
      ASSERT_EQ(to_half(value), 0x7e00U);
      continue;
    }
    const float expected = magnitude == 0x7c00 ? infinity : half_value(magnitude);
    ASSERT_EQ(bits_of(value), bits_of(half == magnitude ? expected : -expected));
    ASSERT_EQ(to_half(value), half);
  }
}

TEST(Half, RoundsToNearestEvenAtEveryMidpoint) {
  for (std::uint32_t half = 0; half < 0x7c00; ++half) {
    const float midpoint = (half_value(half) + half_value(half + 1)) / 2;
    ASSERT_EQ(to_half(std::nextafter(midpoint, 0.0F)), half);
    ASSERT_EQ(to_half(midpoint), half + half % 2);
    ASSERT_EQ(to_half(std::nextafter(midpoint, infinity)), half + 1);
  }
  EXPECT_EQ(to_half(-largest), 0xfc00U);
}

TEST(Texels, EachFormatKeepsWhatItCanHold) {
  const auto stored = [](Format format) {
    const Vec4<Number> color =
        decode_texel(format, encode_texel<Scalar>(format, {0.1F, -2.0F, 3.0F, 0.5F}));
    return std::vector{value_of(color.x), value_of(color.y), value_of(color.z), value_of(color.w)};
  };
  using Floats = std::vector<float>;
  EXPECT_EQ(stored(Format::Rgba8), (Floats{26 / 255.0F, 0, 1, 128 / 255.0F}));
  EXPECT_EQ(stored(Format::R16f), (Floats{1638 / 16384.0F, 0, 0, 1}));
  EXPECT_EQ(stored(Format::Rgba16f), (Floats{1638 / 16384.0F, -2, 3, 0.5F}));
  EXPECT_EQ(stored(Format::R32f), (Floats{0.1F, 0, 0, 1}));
  EXPECT_EQ(stored(Format::Rgba32f), (Floats{0.1F, -2, 3, 0.5F}));
  EXPECT_EQ(stored(Format::Depth16), (Floats{6554 / 65535.0F, 0, 0, 1}));
  EXPECT_EQ(stored(Format::Depth24), (Floats{1677722 / 16777215.0F, 0, 0, 1}));
  EXPECT_EQ(stored(Format::Depth32f), (Floats{0.1F, 0, 0, 1}));
}

}  // namespace
}  // namespace ingot
