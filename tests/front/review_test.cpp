// The findings for one stage and for a pair.
#include "glsl/front/review.hpp"

#include <gmock/gmock.h>

#include "tests/support/repeat.hpp"

namespace ingot::glsl {
namespace {

using Summary = std::vector<std::string>;

/// Such as "warning glsl-legacy a.fsh:3".
Summary summary_of(const Findings& findings) {
  Summary lines;
  for (const Finding& finding : findings) {
    EXPECT_NE(finding.hint, "") << finding.message;
    lines.push_back(fmt::format("{} {} {}:{}", finding.is_error ? "error" : "warning", finding.code,
                                finding.location.file, finding.location.line));
  }
  return lines;
}

/// The declarations are on line 2 and the body on line 3.
ShaderSource reviewed_text(std::string_view version, std::string_view declarations,
                           std::string_view body, const char* file = "a.fsh") {
  return {fmt::format("#version {}\n{}\nvoid main() {{ {} }}\n", version, declarations, body),
          {file}};
}

Summary review_of(std::string_view version, std::string_view declarations, std::string_view body) {
  return summary_of(
      review_stage(reviewed_text(version, declarations, body), Stage::Fragment).findings);
}

Summary review_of_pair(const ShaderSource& vertex, const ShaderSource& fragment) {
  return summary_of(review_link({vertex, fragment}, review_stage(vertex, Stage::Vertex).words,
                                review_stage(fragment, Stage::Fragment).words));
}

struct ReviewCase {
  std::string_view version;
  std::string_view declarations;
  std::string_view body;
  std::string_view code;
  int line = 2;
};

TEST(Review, WarnsOfWhatOnlySomeDriversAccept) {
  const std::vector<ReviewCase> cases{
      {"150", "float f;\n#extension GL_ARB_gpu_shader5 : enable", "", "late-extension", 3},
      {"150", "#extension GL_NV_gpu_shader5 : require", "", "required-extension"},
      {"150", "#define A 1\n#define A 1\n#define A 2", "", "macro-redefined", 4},
      {"150", "#ifdef A && B\n#endif", "", "directive-text"},
      {"150", "void f() {};", "", "stray-semicolon"},
      {"330", "#define A 1 \\\n + 1 \\\n + 1", "", "line-continuation"},
      {"150", "const float f() { return 1.0; }", "", "const-function"},
      {"150", "float f = 010f;", "", "float-suffix"},
      {"150", "int a[] = int[](1, 2,);", "", "trailing-comma"},
      {"150", "int a['\\n' + ' ' - 'A' + 24];", "a[0] = 'b';", "character-constant"},
      {"150", "int id() { return gl_VertexID; }", "", "uncalled-function"},
      {"150", "float f() {} float g() { return f(); }", "", "uncalled-function"},
      {"150", "", "gl_FragColor = vec4(1); gl_FragColor.x = 0.0;", "legacy", 3},
      {"150", "uniform sampler2D s;", "texture2D(s, vec2(0));", "legacy", 3},
      {"150", "unsigned int u;", "", "legacy"},
      {"150", "float filter, sample;", "", "reserved-word"},
      {"150", "uniform float u; const float c = u;", "", "const-initializer"},
      {"110", "const vec2 v = vec2(1); const float c = sin(1.0);", "", "const-initializer"},
      {"110", "", "float f = 1;", "version", 3},
      {"150", "uniform float u;", "floatBitsToInt(u);", "version", 3},
      {"150", "uniform float u;", "const float c = u;", "version", 3},
      {"330", "uniform int i;", "uint u = i;", "version", 3},
      {"330", "float f(int i) { return i; }", "", "version"},
      {"330", "int a[2] = {1, 2};", "", "version"}};
  for (const auto& [version, declarations, body, code, line] : cases) {
    EXPECT_EQ(review_of(version, declarations, body),
              Summary{fmt::format("warning glsl-{} a.fsh:{}", code, line)})
        << declarations << body;
  }
}

TEST(Review, IsSilentOnValidShaders) {
  const std::vector<ReviewCase> cases{
      {"110", "varying vec4 gl_TexCoord[]; uniform sampler2D s;",
       "float lowp, mat4x2; gl_FragColor = texture2D(s, gl_TexCoord[1].st) * gl_Color;"},
      {"150 compatibility", "", "gl_FragColor = gl_Color;"},
      {"150",
       "const mat2 m = inverse(mat2(2)); struct S { float u; }; uniform float u; "
       "const S s = S(1.0); const float v = s.u;",
       "const mat2 n = m; const mat2 t = transpose(mat2(1));"},
      {"150", "#extension GL_ARB_texture_query_lod : enable\nuniform sampler2D s;",
       "textureQueryLOD(s, vec2(0));"},
      {"150", "#extension GL_MC_moj_import : enable\nlayout(shared) uniform B { float sample; };",
       ""},
      {"330", "struct S { int i; }; float fma(float a) { return a; }", "fma(1.0f);"},
      {"420", "int a[2] = \\\n {1, 2};", "uint u = a[0];"}};
  for (const ReviewCase& valid : cases) {
    EXPECT_EQ(review_of(valid.version, valid.declarations, valid.body), Summary{})
        << valid.declarations;
  }
}

TEST(Review, ListsEveryLineWithAnError) {
  std::string body;
  for (int i = 0; i < 30; ++i) body += fmt::format("x{0} = y{0};\n", i);
  const Summary summary = review_of("150", "void f() {};", body);
  ASSERT_EQ(summary.size(), 31);
  EXPECT_EQ(summary.front(), "warning glsl-stray-semicolon a.fsh:2");
  EXPECT_EQ(summary.back(), "error glsl-error a.fsh:32");
  // Once the function runs, no driver takes it.
  EXPECT_EQ(review_of("150", "int id() { return gl_VertexID; } int i = id();", ""),
            Summary{"error glsl-error a.fsh:2"});
  EXPECT_EQ(review_of("150", "void B() {} uniform B { float b; };", ""),
            Summary{"error glsl-error a.fsh:2"});
}

TEST(Review, ListsAThousandFindingsOfAGeneratedFile) {
  EXPECT_EQ(review_of("150", std::string(5000, ';'), "").size(), 1000);
  EXPECT_EQ(review_of("150", "", repeat("x{0};\n", 1500)).size(), 1000);
}

TEST(Review, TellsWhatIngotLacksFromWhatIsWrong) {
  const Summary unsupported{"error glsl-unsupported a.fsh:3"};
  EXPECT_EQ(review_of("400", "out float c;", "double d = c; c = float(d);"), unsupported);
  EXPECT_EQ(review_of("120", "", "gl_FragColor = gl_Fog.color;"), unsupported);
  EXPECT_THAT(review_of("150", "#extension GL_NV_gpu_shader5 : require", "float16_t h;"),
              testing::Contains("error glsl-unsupported a.fsh:2"));
}

TEST(Review, ListsEveryFaultBetweenTwoStages) {
  const ShaderSource vertex =
      reviewed_text("150", "out vec3 wide; out float unset; flat out float hard; uniform int u;",
                    "wide = vec3(u); hard = 1.0;", "a.vsh");
  const ShaderSource fragment = reviewed_text(
      "150", "in vec2 q, spare, wide; in float unset, hard; uniform float u; out vec4 c;",
      "c.xy = q;\nc.xy = wide;\nc.x = unset;\nc.x = hard;\nc.x = u;");
  EXPECT_EQ(review_of_pair(vertex, fragment),
            (Summary{"error glsl-missing-varying a.fsh:3", "warning glsl-missing-varying a.fsh:2",
                     "error glsl-varying-type a.fsh:4", "warning glsl-unwritten-varying a.fsh:5",
                     "warning glsl-interpolation a.fsh:6", "error glsl-uniform-type a.fsh:7"}));
}

TEST(Review, NamesEachMissingLocation) {
  const ShaderSource vertex = reviewed_text("330", "in vec3 p;", "", "a.vsh");
  const ShaderSource fragment =
      reviewed_text("330", "#pragma ingot link_by_location\nout vec4 c;", "c = vec4(1);");
  EXPECT_EQ(review_of_pair(vertex, fragment), (Summary{"error glsl-missing-location a.vsh:2",
                                                       "error glsl-missing-location a.fsh:4"}));
}

}  // namespace
}  // namespace ingot::glsl
