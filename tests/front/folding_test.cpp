// The functions with which constant expressions are folded.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "glsl/front/fold_maths.hpp"
#include "glsl/front/link.hpp"

namespace ingot::glsl::folding {
namespace {

/// A uniform's initialiser must be folded.
float folded(std::string_view expression) {
  const std::string fragment = fmt::format(
      "#version 330\nuniform float u = {}; out vec4 c; void main() {{ c = vec4(u); }}", expression);
  const LinkedProgram program = compile_and_link({{"void main() {}"}, {fragment}});
  return std::bit_cast<float>(uniform_words(program.fragment, {}).at(0));
}

TEST(Folding, IsWithinAHairOfCorrectRounding) {
  if (std::numeric_limits<long double>::digits < 64) GTEST_SKIP() << "needs a wider long double";
  std::mt19937_64 random(1);
  const auto expect_nearest = [](double ours, long double exact) {
    const double ulp = std::nextafter(std::abs(ours), HUGE_VAL) - std::abs(ours);
    ASSERT_LE(std::abs(ours - exact), 0.505L * ulp) << ours;
  };
  for (int i = 0; i < 2000; ++i) {
    const double unit = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
    const double x = std::ldexp(unit, static_cast<int>(random() % 50) - 25);
    const double small = std::fmod(x, 20);
    expect_nearest(rounded_sin(x), sinl(x));
    expect_nearest(rounded_cos(x), cosl(x));
    expect_nearest(rounded_tan(x), tanl(x));
    expect_nearest(rounded_asin(unit), asinl(unit));
    expect_nearest(rounded_acos(unit), acosl(unit));
    expect_nearest(rounded_atan2(x, 1), atanl(x));
    expect_nearest(rounded_atan2(unit, -small), atan2l(unit, -small));
    expect_nearest(rounded_exp(small), expl(small));
    expect_nearest(rounded_exp2(small), exp2l(small));
    expect_nearest(rounded_log(std::abs(x)), logl(std::abs(x)));
    expect_nearest(rounded_log2(std::abs(x)), log2l(std::abs(x)));
    expect_nearest(rounded_pow(std::abs(x), small), powl(std::abs(x), small));
  }
}

TEST(Folding, KeepsExactAndSpecialResults) {
  EXPECT_EQ(folded("floor(pow(10.0, 5.0))"), 100000);
  EXPECT_EQ(folded("floor(log2(8.0)) + floor(exp2(24.0) / 16777216.0)"), 4);
  EXPECT_EQ(folded("pow(-2.0, 3.0) + pow(0.0, 2.0) + acos(1.0) + atan(0.0, 1.0)"), -8);
  EXPECT_EQ(folded("atan(0.0, -1.0)"), 3.14159274F);
  EXPECT_EQ(folded("asin(-1.0)"), -1.57079637F);
  EXPECT_EQ(folded("log(0.0)"), -HUGE_VALF);
  EXPECT_EQ(folded("exp(1000.0)"), HUGE_VALF);
  for (const char* undefined : {"log(-1.0)", "asin(2.0)", "pow(-2.0, 0.5)"}) {
    EXPECT_TRUE(std::isnan(folded(undefined))) << undefined;
  }
}

TEST(Folding, ReadsTheLiteralsOfLenientDrivers) {
  EXPECT_EQ(folded("'A' + '\\n' + '\\'' + 010f / 4"), 65 + 10 + 39 + 2.5F);
}

// Any libm gives -0.852.
TEST(Folding, DoesNotUseTheMachinesLibrary) { EXPECT_EQ(folded("sin(1e22)"), 0); }

}  // namespace
}  // namespace ingot::glsl::folding
