// Each fault beside its corrected twin. Pixels and counts are worked out for an 8x4 target.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sanitize/screen.hpp"

namespace ingot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `body` is that of `main`, from line 1. `@` in it is `wrong`, or `right` in the twin.
struct Twins {
  std::string name;
  std::string body;
  std::string wrong;
  std::string right;
  /// As `summaries_of` gives it, after "test.fsh:".
  std::string finding;
  std::string functions;

  [[nodiscard]] Frame frame(const std::string& part) const {
    std::string text = functions + " void main() { " + body + " }";
    return screen_frame({text.replace(text.find('@'), 1, part)});
  }

  friend void PrintTo(const Twins& twins, std::ostream* out) { *out << twins.name; }
};

class FaultKinds : public testing::TestWithParam<Twins> {};

TEST_P(FaultKinds, IsFoundAndItsTwinIsSilent) {
  const Twins& twins = GetParam();
  EXPECT_THAT(summaries_of(findings_in(twins.frame(twins.wrong))),
              ElementsAre("test.fsh:" + twins.finding));
  EXPECT_THAT(summaries_of(findings_in(twins.frame(twins.right))), IsEmpty());
}

// clang-format off
const std::vector<Twins> reported_by_authors{
    {"UnsetSum", "vec4 c@;\nc += 0.25;\nc += 0.25;\nc += 0.25;\ncolor = c;", "", " = vec4(0)", "2 uninitialised-variable c (0, 0) 32"},
    {"UnsetOnOnePath", "vec4 c; if (x < 5) c = vec4(1); @\ncolor = c;", "", "else c = vec4(0);", "2 uninitialised-variable c (5, 0) 12"},
    {"PowJustBelowZero", "\ncolor = vec4(pow(@, 0.6));", "zero - 1e-7", "max(zero - 1e-7, 0.0)", "2 domain-error zero (0, 0) 32"},
    {"PowOfNegative", "\ncolor = vec4(pow(@, 2.0 * one));", "-2.0", "2.0", "2 domain-error one (0, 0) 32"},
    {"RampEquality", "float r = texelFetch(Ramp, ivec2(x, 0), 0).r;\ncolor = vec4(@);", "r == float(x) / (255.0 * one)", "round(r * 255.0) == float(x)", "2 float-equality r (1, 0) 28"},
    {"FetchPastTheEdge", "\ncolor = texelFetch(Ramp, ivec2(x + @, 0), 0);", "249", "248", "2 fetch-out-of-range Ramp (7, 0) 4"},
    {"IndexPastTheEnd", "float a[4] = float[](1, 2, 3, 4);\ncolor = vec4(a[izero + @]);", "4", "3", "2 index-out-of-range a (0, 0) 32"},
    {"NegativeIndex", "float a[4] = float[](1, 2, 3, 4);\ncolor = vec4(a[y - @]);", "1", "0", "2 index-out-of-range a (0, 0) 8"},
};

const std::vector<Twins> other_kinds{
    {"UnsetComponent", "vec4 c; c.rgb = vec3(uv, 1);\ncolor = @;", "c", "vec4(c.rgb, 1)", "2 uninitialised-variable c (0, 0) 32"},
    {"UnsetMember", "S s; s.a = one;\ncolor = vec4(s.@);", "b", "a", "2 uninitialised-variable s.b (0, 0) 32", "struct S { float a, b; };"},
    {"UnsetElementInMemory", "float a[20]; for (int i = izero; i < @; ++i) a[i] = one;\ncolor = vec4(a[x + 12]);", "18", "20", "2 uninitialised-variable a (6, 0) 8"},
    {"UnsetAfterALoop", "float found; for (int i = izero; i < @; ++i) if (i == x) { found = one; break; }\ncolor = vec4(found);", "7", "8", "2 uninitialised-variable found (7, 0) 4"},
    {"UnsetLoopCounter", "color = vec4(0);\nfor (int i@; i < 3; ++i) color += 0.1;", "", " = 0", "2 uninitialised-variable i (0, 0) 32"},
    {"UnsetOutParameter", "float v; f(v);\ncolor = vec4(v);", "3", "4", "2 uninitialised-variable v (0, 3) 8", "void f(out float r) { if (y < @) r = 1.0; }"},
    {"UnsetOutput", "\ncolor.rgb = vec3(1); @", "", "color.a = 1.0;", "2 uninitialised-output color (0, 0) 32"},
    {"UnsetDepth", "color = vec4(1);\nif (x < @) gl_FragDepth = 0.5;", "7", "8", "2 uninitialised-output gl_FragDepth (7, 0) 4"},
    {"MissingReturn", "\ncolor = vec4(f());", "", "return 0.0;", "2 missing-return f (2, 0) 24", "float f() { if (x < 2) return 1.0; @ }"},
    {"UnsetTimesZero", "float u;\ncolor = vec4(u * @);", "zero", "0.0", "2 uninitialised-variable u (0, 0) 32"},
    {"RootOfNegative", "float d = float(x - 2);\ncolor = vec4(@);", "sqrt(d)", "d < 0.0 ? 0.0 : sqrt(d)", "2 domain-error d (0, 0) 8"},
    {"ZeroVector", "vec2 v = vec2(x - 3, y - @);\ncolor = vec4(normalize(v), 0, 1);", "2", "4", "2 domain-error v (3, 2) 1"},
    {"SingularMatrix", "mat2 m = mat2(1, 2, 2, x + @);\ncolor = vec4(inverse(m)[1], 0, 1);", "0", "5", "2 domain-error m (4, 0) 4"},
    {"ReversedEdges", "\ncolor = vec4(smoothstep(@, uv.x));", "1.0, 0.0", "0.0, 1.0", "2 domain-error uv (0, 0) 32"},
    {"ZeroOverZero", "float n = float(x), d = float(y + @);\nfloat q = n / d;\ncolor = vec4(q + 1.0);", "0", "1", "2 nan d (0, 0) 1"},
    {"InfinityTimesZero", "float big = one / float(y + @);\nfloat p = big * float(x);\ncolor = vec4(min(p + 1.0, 1.0));", "0", "1", "2 nan big (0, 0) 1"},
    {"NanFromOverflow", "float big = @ * one * 1e20;\ncolor = vec4(big - big * 0.5);", "1e20", "1e10", "2 nan big (0, 0) 32"},
    {"NegativeToUnsigned", "float v = float(x) - @;\ncolor = vec4(uint(v));", "1.0", "0.5", "2 conversion-out-of-range v (0, 0) 4"},
    {"VectorIndex", "vec3 v = vec3(uv, 1);\ncolor = vec4(v[@]);", "y", "y % 3", "2 index-out-of-range v (0, 3) 8"},
    {"StorePastTheEnd", "float a[16]; for (int i = 0; i < 16; ++i) a[i] = 0.0;\na[x + @] = one; color = vec4(a[y]);", "9", "8", "2 index-out-of-range a (7, 0) 4"},
    {"MissingLevel", "\ncolor = texelFetch(Mips, ivec2(0), izero + @);", "5", "4", "2 fetch-out-of-range Mips (0, 0) 32"},
    {"FetchWithAWeight", "vec4 t = texelFetch(Ramp, ivec2(x - 1, 0), 0);\ncolor = mix(vec4(1), t, @);", "0.5", "min(float(x), 0.5)", "1 fetch-out-of-range Ramp (0, 0) 4"},
    {"DivisionByZero", "\ncolor = vec4(@);", "8 / x", "x == 0 ? 0 : 8 / x", "2 division-by-zero x (0, 0) 4"},
    {"NegativeRemainder", "\ncolor = vec4((x - 2 + @) % 4);", "0", "4", "2 negative-remainder x (0, 0) 8"},
    {"WideShift", "int n = x + @;\ncolor = vec4(1 << n);", "25", "24", "2 shift-out-of-range n (7, 0) 4"},
    {"DerivativeInABranch", "color = vec4(0); if (x < @)\ncolor.r = dFdx(uv.x);", "3", "4", "2 divergent-derivative uv (2, 0) 4"},
    {"MipmapAfterDiscard", "if (x == 1) discard;\ncolor = texture(@, uv);", "Mips", "Ramp", "2 divergent-derivative Mips (0, 0) 4"},
    {"InterpolatedEquality", "\ncolor = vec4(@);", "uv.x != 0.0625", "gl_FragCoord.x - 0.5 != 1.0", "2 float-equality uv (0, 0) 4"},
    {"EqualityOfLikeFormulas", "float a = float(x + 1), b = a * one, n = 3.0 * one;\ncolor = vec4(a / n == @);", "b * (1.0 / n)", "b / n", "2 float-equality a (1, 0) 28"},
    {"TranscendentalEquality", "const float base = @;\ncolor = vec4(pow(base, float(x)) == base * base);", "3.0", "2.0", "2 float-equality x (2, 0) 4"},
    {"NoOutputAtAll", "float unused = one; @", "", "color = vec4(1);", "1 uninitialised-output color (0, 0) 32"},
    {"FoldedNan", "float n = @ / 0.0;\ncolor = vec4(min(n * uv.x, 1.0));", "0.0", "1.0", "2 nan n (0, 0) 32"},
    {"UnsetButClamped", "float u;\ncolor = vec4(@ * zero);", "abs(u)", "clamp(u, 0.0, 1.0)", "2 uninitialised-variable u (0, 0) 32"},
    {"UnsetContinue", "float u, a = 0.0, b = 0.0; for (int i = izero; i < 3; ++i) { a += one;\nif (u > 0.0) continue; b += sin(a); }\ncolor = vec4(@);", "b", "a", "2 uninitialised-variable u (0, 0) 32"},
    {"UnsetBreak", "float u, a = 0.0; for (int i = izero; i < 3; ++i) { a += one;\nif (u > 0.0) continue; if (a > one) @; }\ncolor = vec4(a);", "break", "continue", "2 uninitialised-variable u (0, 0) 32"},
    {"UnsetSelector", "int n@; color = vec4(0);\nswitch (n) { case 1: color.r = one; }", "", " = izero", "2 uninitialised-variable n (0, 0) 32"},
    {"BranchNotTaken", "bool b; color = vec4(0); float t = 0.0;\nif (b) for (int i = izero; i < 3; ++i) t += one;\ncolor.r = @;", "t", "one", "2 uninitialised-variable b (0, 0) 32"},
    {"ShortCircuit", "int n; color = vec4(0);\nif (n == 0 && texture(Ramp, uv).r @ 2.0) color.r = 1.0;", "<", ">", "2 uninitialised-variable n (0, 0) 32"},
    {"Discard", "float u; color = vec4(1);\nif (@ > 0.5) discard;", "u", "one", "2 uninitialised-variable u (0, 0) 32"},
    {"DiscardedPixels", "\ncolor = vec4(log(float(x))); if (x == @) discard;", "1", "0", "2 domain-error x (0, 0) 4"},
    {"UnboundBlock", "\ncolor = @;", "Tint", "vec4(1)", "2 unbound-uniform-block Tint (0, 0) 32", "uniform Config { vec4 Tint; };"},
};
// clang-format on

INSTANTIATE_TEST_SUITE_P(Reported, FaultKinds, testing::ValuesIn(reported_by_authors),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Other, FaultKinds, testing::ValuesIn(other_kinds),
                         testing::PrintToStringParamName());

TEST(FaultDetails, GiveTheCoordinateAndSize) {
  const std::vector<Finding> found = findings_in(screen_frame({R"(void main() {
    float a[4] = float[](1, 2, 3, 4);
    vec4 c; c.xz = uv;
    color = texelFetch(Ramp, ivec2(x + 250, 0), 0) + c;
    color += a[izero + 4];
    color += a[izero - 1] + pow(-2.0, one + 1.0);
  })"}));
  const std::string text = findings_text(found);
  EXPECT_EQ(found.size(), 5U) << text;
  EXPECT_THAT(text,
              HasSubstr(":4: error: texelFetch at (256, 0) is outside 'Ramp', which is 256x1"));
  EXPECT_THAT(text, HasSubstr("components: yw"));
  EXPECT_THAT(text, HasSubstr(":5: error: index 4 is outside 'a', which has 4 elements"));
  EXPECT_THAT(text, HasSubstr(":6: error: index -1 is outside 'a'"));
  EXPECT_THAT(text, HasSubstr(":6: error: pow(-2, 2) is undefined"));
}

TEST(FaultDetails, KeepMoreOriginsApartThanAWordHasBits) {
  std::string body = "void main() { color = vec4(0);";
  for (int i = 0; i < 40; ++i)
    body += fmt::format("\ncolor.r += float(1 / (x + y * 8 - {}));", i % 32);
  const std::vector<std::string> found = summaries_of(findings_in(screen_frame({body + "}"})));
  ASSERT_EQ(found.size(), 40U);
  for (int i = 0; i < 40; ++i) {
    EXPECT_EQ(found[i],
              fmt::format("test.fsh:{} division-by-zero x ({}, {}) 1", i + 2, i % 8, i % 32 / 8));
  }
}

}  // namespace
}  // namespace ingot
