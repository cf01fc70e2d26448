// Values and control flow. Every expected number is worked out from the GLSL specification and
// docs/numerics.md.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/oracle/shading.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using Reds = std::vector<float>;

auto is_near(const Color& expected) { return Pointwise(FloatNear(1e-5F), expected); }

constexpr std::string_view specials = "float inf = 1.0 / F(0.0); float nan = inf - inf;";

TEST_P(Language, ConversionsSaturate) {
  EXPECT_EQ(
      value("int(F(3e9)) == 0x7fffffff, int(-inf) == 0x80000000, int(nan), int(F(-2.9))", specials),
      (Color{1, 1, 0, -2}));
  EXPECT_EQ(value("uint(F(-1.0)), uint(inf) == ~0u, uint(nan), uint(F(3e9))", specials),
            (Color{0, 1, 0, 3e9F}));
}

TEST_P(Language, IntegerDivisionAndShiftsAreDefinedEverywhere) {
  EXPECT_EQ(value("I(7) / zero, U(7u) / U(0u) == ~0u, I(0x80000000) / I(-1), I(-7) / I(2)"),
            (Color{0, 1, -0x1p31F, -3}));
  EXPECT_EQ(value("I(-1) % I(3), I(7) % I(-3), I(7) % zero, -7 % 4"), (Color{0, 7, -1, -3}));
  EXPECT_EQ(value("I(1) << I(33), I(-8) >> I(-31), U(0x80000000u) >> I(63), I(-7) % 4"),
            (Color{2, -4, 1, 1}));
}

TEST_P(Language, NanLosesToNumbersAndHasOneBitPattern) {
  EXPECT_EQ(value("min(nan, 2.0), max(F(3.0), nan), clamp(nan, 4.0, 5.0), "
                  "floatBitsToInt(-nan) == 0x7fc00000",
                  specials),
            (Color{2, 3, 4, 1}));
  EXPECT_EQ(value("nan != nan, nan <= nan, isnan(nan) && isinf(-inf), "
                  "packHalf2x16(vec2(-nan, 0))",
                  specials),
            (Color{1, 0, 1, 0x7e00}));
}

TEST_P(Language, OnlyFmaIsFused) {
  // (1 + 2^-12)^2 = 1 + 2^-11 + 2^-24, and the last term is lost when the product is rounded.
  EXPECT_EQ(value("a * a - b, fma(a, a, -b), F(1e-30) * 1e-10 > 0.0, 16777216.0 + 1.0 + 1.0",
                  "float a = F(1.000244140625), b = F(1.00048828125);"),
            (Color{0, 0x1p-24F, 1, 16777218.0F}));
}

TEST_P(Language, UnsetValuesAreZero) {
  constexpr std::string_view declarations = R"(
    float global;
    float sometimes(bool b) { if (b) return 5.0; }
    float accumulate() { float sum; sum += 0.25; return sum; }
    void forget(out float result) {})";
  EXPECT_EQ(run(declarations, R"(
    float lost = 9.0;
    forget(lost);
    color.r = global + lost + sometimes(x == 1);
    for (int i = 0; i < 3; ++i) { float kept; kept += 1.0; color.g = kept; color.b += accumulate(); })",
                2),
            (Colors{{0, 3, 0.75F, 0}, {5, 3, 0.75F, 0}}));
}

TEST_P(Language, IndicesOutOfRangeReadZeroAndDropWrites) {
  EXPECT_EQ(run("const float table[3] = float[](4, 5, 6);", R"(
    int i = x - 1;
    float grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    grid[0][i] += 10.0;
    vec3 v = vec3(7, 8, 9);
    v[i] *= 2.0;
    mat3 m = mat3(2);
    color = vec4(table[i], grid[0][i] + grid[1][0], v[i] + (v + 1.0)[i], m[i][i]);)",
                5),
            (Colors{{0, 4, 0, 0}, {4, 15, 29, 2}, {5, 16, 33, 2}, {6, 17, 37, 2}, {0, 4, 0, 0}}));
}

TEST_P(Language, LargeArraysAndStructsAreValues) {
  constexpr std::string_view declarations = R"(
    struct Item { bool on; ivec2 pair; float weights[2]; };
    Item doubled(Item item) { item.pair *= 2; return item; })";
  EXPECT_EQ(run(declarations, R"(
    int squares[300];
    for (int i = 0; i < squares.length(); ++i) squares[i] = i * i;
    Item items[2] = {Item(false, ivec2(1, 2), float[](3, 4)), Item(true, ivec2(5, 6), float[](7, 8))};
    Item copy = doubled(items[x]);
    color = vec4(squares[299 - x], copy.pair.y + items[x].pair.y, copy.on ? copy.weights[x] : -2.0,
                 items[x] == items[1]);)",
                2),
            (Colors{{89401, 6, -2, 0}, {88804, 18, 8, 1}}));
}

TEST_P(Language, SwizzlesReadAndWrite) {
  EXPECT_EQ(run("", "color = F(vec4(1, 2, 3, 4)); color.wx = color.yz; color.zy[x] += 10.0;", 2),
            (Colors{{3, 2, 13, 2}, {3, 12, 3, 2}}));
  EXPECT_EQ(value("mix(F(vec2(1, 2)), vec2(3, 4), bvec2(zero, 1)), any(b) && !all(b), not(b).y",
                  "bvec2 b = lessThan(I(ivec2(1, 5)), ivec2(3));"),
            (Color{1, 4, 1, 1}));
}

TEST_P(Language, MatricesAreColumnMajor) {
  constexpr std::string_view matrices =
      "mat2 a = F(mat2(1, 2, 3, 4)); mat3x2 wide = F(mat3x2(1, 2, 3, 4, 5, 6));";
  EXPECT_EQ(value("a * vec2(5, 6), vec2(5, 6) * a", matrices), (Color{23, 34, 17, 39}));
  EXPECT_EQ(value("(a * wide)[2], wide * vec3(1, 10, 100)", matrices), (Color{23, 34, 531, 642}));
  EXPECT_EQ(value("transpose(wide)[1], determinant(a)", matrices), (Color{2, 4, 6, -2}));
  EXPECT_EQ(value("inverse(a)", matrices), (Color{-2, 1, 1.5F, -0.5F}));
  EXPECT_EQ(value("outerProduct(a[1], vec3(1, 2, 3))[2], matrixCompMult(a, a + a)[0]", matrices),
            (Color{9, 12, 2, 8}));
  EXPECT_EQ(value("inverse(m) * vec4(3, 6, 11, 1)",
                  "mat4 m = F(mat4(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1));"),
            (Color{1, 2, 4, 1}));
}

TEST_P(Language, EachBuiltInReachesItsFunction) {
  const auto at = [&](std::string_view calls) {
    return value(calls, "float h = F(0.5), n = F(-2.5);");
  };
  EXPECT_THAT(at("sin(h), cos(h), tan(h), atan(h, n)"),
              is_near({std::sin(0.5F), std::cos(0.5F), std::tan(0.5F), std::atan2(0.5F, -2.5F)}));
  EXPECT_THAT(at("asin(h), acos(h), atan(h), atanh(h)"),
              is_near({std::asin(0.5F), std::acos(0.5F), std::atan(0.5F), std::atanh(0.5F)}));
  EXPECT_THAT(at("sinh(h), cosh(h), tanh(h), asinh(h) + acosh(-n)"),
              is_near({std::sinh(0.5F), std::cosh(0.5F), std::tanh(0.5F),
                       std::asinh(0.5F) + std::acosh(2.5F)}));
  EXPECT_THAT(at("exp(h) + log(h), exp2(n) + log2(h), pow(h, n), sqrt(h) - 3.0 * inversesqrt(h)"),
              is_near({0.955574F, -0.823223F, 5.656854F, -3.535534F}));
  EXPECT_EQ(
      at("floor(n), ceil(n), round(n) + 10.0 * roundEven(n - 1.0), trunc(n) * fract(n - 0.25)"),
      (Color{-3, -2, -42, -0.5F}));
  EXPECT_THAT(at("mod(n, 2.0), mix(n, 1.5, 0.25) * sign(n), smoothstep(0.0, 2.0, h) + step(h, n), "
                 "radians(h * 360.0) + degrees(h) / 100.0"),
              is_near({1.5F, 1.5F, 0.15625F, 3.428072F}));
  EXPECT_EQ(run("",
                "int e; color.x = modf(F(-2.75), color.y); color.z = frexp(F(12.0), e);"
                "color.w = ldexp(F(3.0), e);"),
            (Colors{{-0.75F, -2, 0.75F, 48}}));
}

TEST_P(Language, GeometricBuiltIns) {
  constexpr std::string_view vectors = "vec2 v = F(vec2(3, -4)), up = F(vec2(0, 1));";
  EXPECT_THAT(value("length(v), distance(v.x, v.y), normalize(v)", vectors),
              is_near({5, 7, 0.6F, -0.8F}));
  EXPECT_THAT(value("reflect(v, up), refract(normalize(v), up, 0.5)", vectors),
              is_near({3, 4, 0.3F, -0.953939F}));
  EXPECT_EQ(value("cross(vec3(v, 1), vec3(up, 2)), faceforward(up, -v, up).y", vectors),
            (Color{-9, -6, 3, -1}));
}

TEST_P(Language, IntegerAndPackingBuiltIns) {
  EXPECT_EQ(
      value("bitCount(I(0xf1)), findLSB(I(12)), findMSB(I(-9)), bitfieldReverse(U(3u << 28))"),
      (Color{5, 2, 3, 12}));
  EXPECT_EQ(value("bitfieldExtract(I(ivec2(0xe0, 0x30)), 4, 4), bitfieldExtract(U(0xe0u), 4, 4), "
                  "bitfieldInsert(I(0xff), 2, 4, 3)"),
            (Color{-2, 3, 14, 0xaf}));
  EXPECT_EQ(value("abs(I(-3)) * sign(I(-5)), min(U(~0u), 4u), max(I(-1), 2), clamp(I(9), -1, 6)"),
            (Color{-3, 4, 2, 6}));
  EXPECT_EQ(value("packUnorm4x8(F(vec4(1, 0.2, 0, 0))), unpackSnorm4x8(U(0x8100u)).y, "
                  "unpackHalf2x16(U(0xc0003c00u))"),
            (Color{0x33ff, -1, 1, -2}));
  EXPECT_EQ(run("",
                "uint c, b, h, l; uaddCarry(U(~0u), 2u, c); uint d = usubBorrow(U(5u), 3u, b);"
                "umulExtended(U(1u << 31), 6u, h, l); color = vec4(c, d + b, h, l);"),
            (Colors{{1, 2, 3, 0}}));
}

TEST_P(Language, LanesTakeTheirOwnWayThroughLoops) {
  EXPECT_EQ(run("", R"(
    for (int i = 0; i < 10; ++i) {
      if (i == 1) continue;
      if (i > x) break;
      color.r += float(i);
      int j = 0;
      while (j < i) { ++j; color.g += 1.0; }
    }
    int n = x;
    do { color.b += 1.0; if (n == 2) continue; color.a += 1.0; } while (--n > 0);)",
                4),
            (Colors{{0, 0, 1, 1}, {0, 0, 1, 1}, {2, 2, 2, 1}, {5, 5, 3, 2}}));
}

TEST_P(Language, SwitchFallsThrough) {
  EXPECT_EQ(reds(run("", R"(
    switch (x - 1) {
      case -1: color.r += 1.0;
      default: color.r += 10.0;
      case 1: color.r += 100.0; break;
      case 2: case 3: if (x == 4) break; color.r += 1000.0;
      case 4: color.r += 2.0; return;
    }
    color.r += 0.5;)",
                     6)),
            (Reds{111.5F, 110.5F, 100.5F, 1002, 0.5F, 2}));
}

TEST_P(Language, CallsCopyInAndOutAndShortCircuitsSkip) {
  constexpr std::string_view functions = R"(
    int calls;
    bool noted(bool b) { ++calls; return b; }
    int first_over(const int limit, inout int tries, out float last, float copy) {
      for (int i = 1;; i *= 2) { ++tries; last = float(i); copy = 0.0; if (i > limit) return i + 1; }
    })";
  EXPECT_EQ(run(functions, R"(
    int tries = 10;
    float copy = 0.5;
    color.r = float(first_over(x * 2, tries, color.g, copy));
    color.b = float(tries) + copy;
    bool both = x > 0 && noted(x > 1) || noted(false);
    color.a = float(calls) + (both ? 10.0 : 0.0);)",
                3),
            (Colors{{2, 1, 11.5F, 1}, {5, 4, 13.5F, 2}, {9, 8, 14.5F, 11}}));
}

TEST_P(Language, DiscardLeavesThePixelFromAnyDepth) {
  EXPECT_EQ(reds(run("void drop(int i) { if (i == x) discard; }",
                     "color.r = 7.0; for (int i = 1; i < 3; ++i) drop(i);", 4)),
            (Reds{7, -1, -1, 7}));
}

TEST_P(Language, DerivativesStayInTheirRowAndColumn) {
  EXPECT_EQ(
      run("",
          "float v = float((x + 1) * (y * 2 + 1)); color.xyz = vec3(dFdx(v), dFdy(v), fwidth(-v));",
          2, 2),
      (Colors{{1, 2, 3, 0}, {1, 4, 5, 0}, {3, 2, 5, 0}, {3, 4, 7, 0}}));
  // The other three lanes are helpers.
  EXPECT_EQ(value("dFdx(uv), dFdy(uv)"), (Color{1, 0, 0, 1}));
}

TEST_P(Language, DerivativesNeedTheNeighbourAtTheSameInstruction) {
  const auto at_left_column = [&](std::string_view body) {
    const Colors colors = run("float v = float(x * 3);", body, 2, 2);
    return Reds{colors[0][0], colors[2][0]};
  };
  // Only the upper right lane is missing.
  EXPECT_EQ(at_left_column("if (x + y < 2) color.r = dFdx(v);"), (Reds{3, 0}));
  EXPECT_EQ(at_left_column("if (x + y == 2) discard; color.r = dFdx(v);"), (Reds{3, 0}));
  EXPECT_EQ(at_left_column("for (int i = x * y; i < 2; ++i) color.r += dFdx(v);"), (Reds{6, 3}));
  // The lanes meet again.
  EXPECT_EQ(at_left_column("for (int i = 0; i < x; ++i) v += 1.0; color.r = dFdx(v);"),
            (Reds{4, 4}));
  EXPECT_EQ(at_left_column("switch (x) { case 1: v += 1.0; default: color.r = dFdx(v); }"),
            (Reds{4, 4}));
  EXPECT_EQ(
      at_left_column(
          "for (int i = 0; i < 2; color.r += dFdx(v)) { ++i; if (x == 1) continue; v -= 1.0; }"),
      (Reds{9, 9}));
}

TEST_P(Language, LoopsStopAtTheLimitWithTheirLineAndPixel) {
  resources.limits.iterations_per_invocation = 100;
  const auto count = [&](std::string_view bound) {
    return run("",
               fmt::format("for (int i = 0; i < I(60); ++i) color.r += 1.0;\n"
                           "for (int i = 0; i < I({}); ++i) color.r += 1.0;",
                           bound),
               4, 2);
  };
  EXPECT_EQ(count("40")[0][0], 100);
  EXPECT_THAT(error_from([&] { return count("38 + x + y"); }),
              HasSubstr("test.fsh:2: error: this loop is still running at pixel (2, 1)"));
  resources.limits.iterations_per_pass = 799;
  EXPECT_THAT(error_from([&] { return count("40"); }), HasSubstr("more than 799"));
}

TEST_P(Language, LoopsThatAreEndlessOnlyInHelpersOrAfterDiscardAreHarmless) {
  resources.limits.iterations_per_invocation = 1000;
  EXPECT_EQ(run("", "color.g = dFdx(uv.x); while (x > 0) color.b += 1.0; color.r = 2.0;"),
            (Colors{{2, 1, 0, 0}}));
  EXPECT_EQ(reds(run("", "if (x == 1) discard; while (x > 0) {} color.r = 2.0;", 2)),
            (Reds{2, -1}));
}

TEST_P(Language, AHelperStopsSoonerThanARealInvocation) {
  // The pixel's neighbour is a helper, and sets the derivative only if it gets through the loop.
  const auto derivative_after = [&](int iterations) {
    return reds(run("", fmt::format("float v = 0.0; for (int i = 0; i < I({}); ++i) v = float(x);"
                                    "color.r = dFdx(v);",
                                    iterations)));
  };
  EXPECT_EQ(derivative_after(65536), Reds{1});
  EXPECT_EQ(derivative_after(65537), Reds{0});
}

TEST_P(Language, ARepeatOfAVeryLongBodyCountsAsSeveral) {
  // Zeroing the array is the work of three iterations.
  const auto error_at = [&](std::uint32_t limit) {
    resources.limits.iterations_per_invocation = limit;
    return error_from([&] {
      return run("float f() { float a[12288]; return a[x]; }",
                 "for (int i = 0; i < I(10); ++i) color.r += f();");
    });
  };
  EXPECT_EQ(error_at(40), "no error");
  EXPECT_THAT(error_at(39), HasSubstr("test.fsh:1: error: this loop is still running"));
}

TEST_P(Language, TheSampleMaskOfASingleSampledTargetIsIgnored) {
  EXPECT_EQ(reds(run("", "gl_SampleMask[0] = x; color.r = 2.0;", 2)), (Reds{2, 2}));
}

}  // namespace
}  // namespace ingot
