// How constant expressions are folded.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <random>

#include "glsl/front/compile.hpp"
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

/// What the last statement of `main` assigns, unless that is left to run time.
std::optional<float> assigned(std::string_view globals, std::string_view body) {
  const std::string text = fmt::format(
      "#version 400\nuniform float u; out float c; {}\nvoid main() {{ {} }}", globals, body);
  const Module module(compile_to_spirv({text}, Stage::Fragment), {});
  Id value = 0;
  for (const Block& block : module.entry().blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op == spv::Op::OpStore) value = instruction.operands[1];
    }
  }
  if (!module.is_constant(value)) return std::nullopt;
  return std::bit_cast<float>(module.constant(value)[0]);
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

TEST(Folding, RoundsOnlyAtTheEnd) {
  EXPECT_EQ(folded("16777217.0 - 16777216.0"), 1);
  EXPECT_EQ(folded("1e39 * 1e-38"), 10);
}

// Each of these leaves a rounding error where products are fused.
TEST(Folding, FusesNothing) {
  EXPECT_EQ(folded("dot(vec2(0.1, 0.3), vec2(0.3, -0.1))"), 0);
  EXPECT_EQ(folded("length(cross(vec3(0.1, 0.3, 0.7), vec3(0.1, 0.3, 0.7)))"), 0);
  EXPECT_EQ(folded("(mat2(0.1, 0, 0.3, 0) * vec2(0.3, -0.1)).x"), 0);
}

TEST(Folding, GivesOpenCasesTheirResultsAtRunTime) {
  EXPECT_EQ(folded("int(3e9) - 2147483600"), 47);
  EXPECT_EQ(folded("ivec2(0, -1e20).y + 2147483647"), -1);
  EXPECT_EQ(folded("uint(-1.0) + uint(sqrt(-1.0))"), 0);
  EXPECT_EQ(folded("(5 / 0) + (5 % 0) + (1 << 33)"), 1);
  EXPECT_EQ(folded("round(2.5) + min(sqrt(-1.0), 1.0)"), 3);
  EXPECT_EQ(folded("1.0 / -0.0"), -HUGE_VALF);
  EXPECT_EQ(folded("-7 % 4"), -3);
}

TEST(Folding, KnowsOperatorsConstructorsAndParts) {
  EXPECT_EQ(folded("1 + 2 * 3 - 8 / 2 / 2 + (0x10 | 010) - (~1 & 3)"), 27);
  EXPECT_EQ(folded("(vec2(1, 2) * mat3x2(1, 2, 3, 4, 5, 6)).z + 0.5"), 17.5F);
  EXPECT_EQ(folded("mat3(mat2(2.0))[2][2] + outerProduct(vec2(1, 2), vec3(3, 4, 5))[2].y"), 11);
  EXPECT_EQ(folded("float((vec2(1, 2) == vec2(1, 2)) == true)"), 1);
  EXPECT_EQ(assigned("struct S { int n; vec2 v[2]; };"
                     "const S s[] = S[](S(1, vec2[](vec2(2), vec2(3, 4))));"
                     "const float t[][2] = {{1, 2}, {3, 4}, {5, 6}};",
                     "c = s[0].v[1].yx.x * t[2][0] + t.length();"),
            23);
}

// Only Ingot's own sine of this angle is 0.
TEST(Folding, FollowsScopes) {
  const char* const global = "const float k = 1e22;";
  EXPECT_EQ(assigned(global, "{ float k = u; } for (float k = 0.0; k < u; ++k) ; c = sin(k);"), 0);
  EXPECT_EQ(assigned("void f(float k) {}", "const float j = 1.0, k = j * 1e22; c = sin(k);"), 0);
  EXPECT_EQ(assigned(global, "float a = u, k = u; c = sin(k);"), std::nullopt);
  EXPECT_EQ(assigned(global, "for (float k = u; k < 1.0;) if (u > 0.0) ; else c = sin(k);"),
            std::nullopt);
  EXPECT_EQ(assigned("float sin(int n) { return u; }", "c = sin(1);"), std::nullopt);
  EXPECT_EQ(assigned("float sin(int n) { return u; }", "c = sin(1e22);"), 0);
}

TEST(Folding, LeavesToRunTimeWhatOnlySomeVersionsOfGlslangFold) {
  for (const char* call :
       {"sinh(1.0)", "uintBitsToFloat(1u)", "matrixCompMult(mat2(1), mat2(2))[0].x"}) {
    EXPECT_EQ(assigned("", fmt::format("c = {};", call)), std::nullopt) << call;
  }
}

TEST(Folding, HidesNoFault) {
  for (const char* fault : {"1.0 % 2.0", "sin(true)", "dot(vec2(1), vec3(1))", "vec2(1).z + 1.0"}) {
    EXPECT_THROW(folded(fault), InputError) << fault;
  }
}

TEST(Folding, RefusesHugeValuesBeforeGlslangSpendsTimeOnThem) {
  std::string doubling = "const int a0[] = {1, 2};";
  std::string lengths = "[]";
  for (int i = 1; i < 40; ++i) {
    lengths += "[]";
    doubling += fmt::format("const int a{0}{1} = {{a{2}, a{2}}};", i, lengths, i - 1);
  }
  EXPECT_THROW(assigned(doubling, "c = 1.0;"), InputError);
  EXPECT_THROW(assigned("float[1 << 30] f() {}", "c = float(f() == f());"), InputError);
  EXPECT_THROW(assigned("const int n = 1000; float a[n][n * n];", "c = float(a == a);"),
               InputError);
  EXPECT_THROW(
      assigned("float a[1 << 18];", "c = float(a == a && a == a && a == a && a == a && a == a);"),
      InputError);
  EXPECT_EQ(assigned("float unused[1 << 30];", "c = 1.0;"), 1);
}

// Any libm gives -0.852.
TEST(Folding, DoesNotUseTheMachinesLibrary) { EXPECT_EQ(folded("sin(1e22)"), 0); }

}  // namespace
}  // namespace ingot::glsl::folding
