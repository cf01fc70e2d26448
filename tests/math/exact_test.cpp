// The results that have one right answer, and those that Ingot defines where GLSL does not.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

#include "raster/math/math.hpp"
#include "tests/math/floats.hpp"

namespace ingot {
namespace {

#define EXPECT_SAME(actual, expected) \
  EXPECT_EQ(canonical_bits(actual), canonical_bits(expected)) << "it is " << (actual)

constexpr float pi = std::numbers::pi_v<float>;

std::vector<float> edges_and_random_floats() {
  std::vector<float> values;
  for (const float edge : {0.0F, 1e-45F, smallest_normal, 0.49999997F, 0.5F, 1.0F, 1.5F, 2.5F,
                           8388607.5F, 0x1p23F, 0x1p31F, largest, infinity, not_a_number}) {
    values.insert(values.end(), {edge, -edge});
  }
  Random random;
  for (int i = 0; i < 20'000; ++i) {
    values.insert(values.end(), {random.any_float(), random.between(-100, 100)});
  }
  return values;
}

TEST(Arithmetic, OnlyFmaIsFused) {
  // The square's last bit, 2^-24, survives only without the first rounding.
  const volatile float unknown = 1.0F + 0x1p-12F;
  const float a = unknown;
  const float c = -(1.0F + 0x1p-11F);
  EXPECT_EQ(a * a + c, 0.0F);
  EXPECT_EQ(value_of(Float<Scalar>(a) * a + c), 0.0F);
  EXPECT_EQ(fma(a, a, c), 0x1p-24F);
}

TEST(Exponential, PowersOfTwoAreExact) {
  for (int n = -126; n <= 127; ++n) {
    const auto exponent = static_cast<float>(n);
    const float power = std::ldexp(1.0F, n);
    EXPECT_EQ(exp2(exponent), power);
    EXPECT_EQ(log2(power), exponent);
    EXPECT_EQ(pow(2.0F, exponent), power);
    if (n % 8 == 0) {
      EXPECT_EQ(pow(256.0F, exponent / 8), power);
    }
  }
}

TEST(Exponential, PowKeepsItsIdentities) {
  Random random;
  for (int i = 0; i < 10'000; ++i) {
    const float positive = random.any_between(smallest_normal, largest);
    ASSERT_EQ(pow(positive, 0.0F), 1.0F);
    ASSERT_EQ(pow(0.0F, positive), 0.0F);
    ASSERT_EQ(pow(1.0F, positive), 1.0F);
    ASSERT_EQ(pow(1.0F, -positive), 1.0F);
  }
}

TEST(Exponential, SmallWholePowersAreProducts) {
  EXPECT_EQ(pow(-10.0F, 1.0F), -10.0F);
  EXPECT_EQ(pow(-10.0F, 2.0F), 100.0F);
  EXPECT_EQ(pow(-10.0F, 3.0F), -1000.0F);
  EXPECT_EQ(pow(-10.0F, 4.0F), 10000.0F);
  EXPECT_SAME(pow(-10.0F, 5.0F), not_a_number);
  EXPECT_SAME(pow(-10.0F, 0.5F), not_a_number);
}

TEST(Exponential, SpecialValues) {
  EXPECT_SAME(exp(0.0F), 1.0F);
  EXPECT_SAME(exp2(-1e-9F), 1.0F);
  EXPECT_SAME(exp2(128.0F), infinity);
  EXPECT_SAME(exp2(infinity), infinity);
  EXPECT_SAME(exp2(-126.01F), 0.0F);
  EXPECT_SAME(exp2(-infinity), 0.0F);
  EXPECT_SAME(exp2(not_a_number), not_a_number);
  EXPECT_SAME(log(1.0F), 0.0F);
  EXPECT_SAME(log2(0.0F), -infinity);
  EXPECT_SAME(log2(-0.0F), -infinity);
  EXPECT_SAME(log2(1e-40F), -infinity);
  EXPECT_SAME(log2(infinity), infinity);
  EXPECT_SAME(log2(-1.0F), not_a_number);
  EXPECT_SAME(log2(not_a_number), not_a_number);
  EXPECT_SAME(pow(0.0F, 0.0F), not_a_number);
  EXPECT_SAME(pow(0.0F, -1.0F), infinity);
  EXPECT_SAME(inversesqrt(0.0F), infinity);
  EXPECT_SAME(inversesqrt(-1.0F), not_a_number);
}

TEST(Trigonometry, SpecialValues) {
  for (const float zero : {sin(0.0F), tan(0.0F), asin(0.0F), acos(1.0F), atan(0.0F), sinh(0.0F),
                           tanh(0.0F), asinh(0.0F), acosh(1.0F), atanh(0.0F), atan2(0.0F, 0.0F)}) {
    EXPECT_SAME(zero, 0.0F);
  }
  for (const float one : {cos(0.0F), -cos(pi), sin(pi / 2), cosh(0.0F), tanh(100.0F),
                          tanh(infinity), -tanh(-largest)}) {
    EXPECT_SAME(one, 1.0F);
  }
  for (const float right_angle : {asin(1.0F), acos(0.0F), atan(infinity), atan2(3.0F, 0.0F)}) {
    EXPECT_SAME(right_angle, pi / 2);
  }
  EXPECT_SAME(acos(-1.0F), pi);
  EXPECT_SAME(atan2(0.0F, -1.0F), pi);
  EXPECT_SAME(atan2(-0.0F, -1.0F), -pi);
  EXPECT_SAME(atanh(-1.0F), -infinity);
  EXPECT_SAME(sinh(-100.0F), -infinity);
  for (const float undefined :
       {sin(infinity), cos(-infinity), sin(not_a_number), asin(1.001F), acos(-1.001F),
        acosh(0.999F), acosh(-1e9F), atanh(1.001F), atan2(not_a_number, 1.0F),
        atan2(1.0F, not_a_number), atan2(infinity, infinity)}) {
    EXPECT_SAME(undefined, not_a_number);
  }
}

TEST(Common, RoundingAgreesWithTheStandardLibrary) {
  for (const float x : edges_and_random_floats()) {
    EXPECT_SAME(floor(x), std::floor(x));
    EXPECT_SAME(ceil(x), std::ceil(x));
    EXPECT_SAME(trunc(x), std::trunc(x));
    EXPECT_SAME(round(x), std::nearbyint(x));
    EXPECT_SAME(abs(x), std::abs(x));
    EXPECT_EQ(isinf(x), std::isinf(x));
    EXPECT_EQ(isnan(x), std::isnan(x));
    ASSERT_FALSE(HasFailure()) << "at " << x;
  }
}

TEST(Common, SplittingAndScalingAgreeWithTheStandardLibrary) {
  Random random;
  for (const float x : edges_and_random_floats()) {
    float whole = 0;
    EXPECT_SAME(value_of(modf(Float<Scalar>(x)).fraction), std::modf(x, &whole));
    EXPECT_SAME(value_of(modf(Float<Scalar>(x)).whole), whole);

    int exponent = 0;
    EXPECT_SAME(value_of(frexp(Float<Scalar>(x)).significand), std::frexp(x, &exponent));
    EXPECT_EQ(value_of(frexp(Float<Scalar>(x)).exponent), std::isfinite(x) ? exponent : 0);

    const int shift = static_cast<int>(random.word() % 1000) - 500;
    if (std::fpclassify(std::ldexp(x, shift)) != FP_SUBNORMAL) {
      EXPECT_SAME(ldexp(x, shift), std::ldexp(x, shift));
    }
    ASSERT_FALSE(HasFailure()) << "at " << x;
  }
}

TEST(Common, ModOfWholeNumbersIsExactAndHasTheDivisorsSign) {
  for (int x = -600; x <= 600; ++x) {
    for (int y = 1; y <= 256; ++y) {
      ASSERT_EQ(mod(static_cast<float>(x), static_cast<float>(y)), (x % y + y) % y);
    }
  }
  EXPECT_EQ(mod(5.5F, -2.0F), -0.5F);
  EXPECT_SAME(mod(1.0F, 0.0F), not_a_number);
  EXPECT_EQ(fract(-1.25F), 0.75F);
  EXPECT_EQ(fract(-1e-10F), 1.0F);
}

TEST(Common, MixReachesBothEnds) {
  Random random;
  for (int i = 0; i < 10'000; ++i) {
    const float a = random.any_between(-largest, largest);
    const float b = random.any_between(-largest, largest);
    ASSERT_EQ(mix(a, b, 0.0F), a);
    ASSERT_EQ(mix(a, b, 1.0F), b);
  }
  EXPECT_EQ(mix(not_a_number, 2.0F, true), 2.0F);
  EXPECT_EQ(mix(1, 2, false), 1);
}

TEST(Common, SignsAndSteps) {
  EXPECT_EQ(sign(-1e-45F), -1.0F);
  EXPECT_EQ(sign(infinity), 1.0F);
  EXPECT_SAME(sign(-0.0F), 0.0F);
  EXPECT_SAME(sign(not_a_number), 0.0F);
  EXPECT_EQ(sign(std::numeric_limits<int>::min()), -1);
  EXPECT_EQ(sign(7), 1);
  EXPECT_EQ(step(1.0F, 1.0F), 1.0F);
  EXPECT_EQ(step(1.0F, 0.99999994F), 0.0F);
  EXPECT_EQ(step(1.0F, not_a_number), 1.0F);
  EXPECT_EQ(smoothstep(1.0F, 3.0F, 3.0F), 1.0F);
  EXPECT_EQ(smoothstep(3.0F, 1.0F, 0.0F), 1.0F);
  EXPECT_EQ(smoothstep(2.0F, 2.0F, 2.0F), 0.0F);
  EXPECT_EQ(smoothstep(2.0F, 2.0F, 2.1F), 1.0F);
}

TEST(Basic, RangesPreferTheNumberToANan) {
  EXPECT_EQ(min(not_a_number, 2.0F), 2.0F);
  EXPECT_EQ(min(2.0F, not_a_number), 2.0F);
  EXPECT_EQ(max(not_a_number, 2.0F), 2.0F);
  EXPECT_EQ(max(2.0F, not_a_number), 2.0F);
  EXPECT_EQ(clamp(not_a_number, 0.25F, 1.0F), 0.25F);
  EXPECT_EQ(clamp(0.0F, 2.0F, 1.0F), 1.0F);
  EXPECT_EQ(saturate(not_a_number), 0.0F);
  EXPECT_EQ(min(-1, 1), -1);
  EXPECT_EQ(min(~0U, 1U), 1U);
}

TEST(Basic, IntegerDivisionAndShiftsAreDefinedEverywhere) {
  constexpr int lowest = std::numeric_limits<int>::min();
  EXPECT_EQ(value_of(Int<Scalar>(-7) / 2), -3);
  EXPECT_EQ(value_of(Int<Scalar>(7) / 0), 0);
  EXPECT_EQ(value_of(UInt<Scalar>(7) / 0), ~0U);
  EXPECT_EQ(value_of(Int<Scalar>(lowest) / -1), lowest);
  EXPECT_EQ(value_of(Int<Scalar>(-1) % 3), 0);
  EXPECT_EQ(value_of(Int<Scalar>(7) % 0), -1);
  EXPECT_EQ(value_of(Int<Scalar>(1) << 33), 2);
  EXPECT_EQ(value_of(Int<Scalar>(-8) >> 34), -2);
}

TEST(Derivatives, AreDifferencesInTheQuadAndZeroBesideAnIdleLane) {
  const auto quad = [](float a, float b, float c, float d) {
    return Quad::Words{bits_of(a), bits_of(b), bits_of(c), bits_of(d)};
  };
  const auto x = Float<Quad>::from_rep(quad(1, 3, 11, 7));
  EXPECT_EQ(dfdx(x).rep(), quad(2, 2, -4, -4));
  EXPECT_EQ(dfdy(x).rep(), quad(10, 4, 10, 4));
  EXPECT_EQ(fwidth(x).rep(), quad(12, 6, 14, 8));
  EXPECT_EQ(fwidth(x, x != 7.0F).rep(), quad(12, 2, 10, 0));
}

TEST(Geometry, ExactCases) {
  const Vec3<float> v{0.1F, 0.7F, -0.3F};
  EXPECT_EQ(length(cross(v, v)), 0.0F);
  EXPECT_EQ(length(Vec2<float>{3, 4}), 5.0F);
  EXPECT_EQ(length(-1e30F), 1e30F);
  EXPECT_EQ(distance(1.0F, 4.0F), 3.0F);
  EXPECT_EQ(normalize(-41.0F), -1.0F);
  EXPECT_EQ(reflect(3.0F, 1.0F), -3.0F);
  EXPECT_SAME(normalize(Vec3<float>{}).x, not_a_number);
  EXPECT_EQ(determinant(Mat2<float>{{v.xy(), v.xy()}}), 0.0F);
}

}  // namespace
}  // namespace ingot
