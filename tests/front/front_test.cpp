// What the front end accepts, and what it tells an author about the rest.
#include <gmock/gmock.h>

#include <future>

#include "glsl/front/compile.hpp"
#include "glsl/front/link.hpp"
#include "glsl/front/preprocessor.hpp"
#include "raster/support/compile_watch.hpp"
#include "raster/support/limits.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/repeat.hpp"

namespace ingot::glsl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view plain_vertex = "#version 150\nvoid main() { gl_Position = vec4(0); }";

ShaderSource fragment_of(std::string_view text) {
  return {std::string(text), {"main.fsh", "first.glsl", "second.glsl"}};
}

LinkedProgram build(std::string_view fragment, std::string_view vertex = plain_vertex) {
  return compile_and_link({{std::string(vertex), {"main.vsh"}}, fragment_of(fragment)});
}

std::string error_of(std::string_view fragment, std::string_view vertex = plain_vertex) {
  return error_from([&] { return build(fragment, vertex); });
}

/// The declarations are on line 2 and the body on line 3.
std::string stage_of(std::string_view declarations, std::string_view body, int version = 330) {
  return fmt::format("#version {}\nout vec4 c; {}\nvoid main() {{ {} }}\n", version, declarations,
                     body);
}

std::string preprocess(std::string_view text) {
  const ShaderSource source = fragment_of(text);
  const Preprocessed preprocessed(source);
  std::string result;
  for (const Token& token : preprocessed.tokens()) {
    result += fmt::format("{}{}", result.empty() ? "" : " ", token.text);
  }
  return result;
}

TEST(Preprocessor, ExpandsMacrosAsC) {
  EXPECT_EQ(preprocess("#define F(a, b) a*b\n#define G F\nG((1,2), G(x,\n y)) F;"),
            "( 1 , 2 ) * x * y F ;");
  EXPECT_EQ(preprocess("#define A B A\n#define B A\nA"), "A A");
  EXPECT_EQ(preprocess(
                "#define J(a, b) a ## b\n#define N 2\n#define K(a) J(vec, a)\nJ(x, N) K(N) J(, y)"),
            "xN vec2 y");
  EXPECT_EQ(preprocess("#define V (1)\nV\n#undef V\nV\n#define V 2 \\\n+ 1e-3\nV"),
            "( 1 ) V 2 + 1e-3");
  EXPECT_EQ(preprocess("#define F(a) a\nF(\n#if 0\n1\n#else\n2\n#endif\n)"), "2");
}

TEST(Preprocessor, PastesOnlyWhatMakesOneToken) {
  EXPECT_EQ(preprocess("#define J(a, b) a ## b\nJ(<, <=) J(1, e3) J(/, *) J(/, /) J(., x)"),
            "<<= 1e3 / * / / . x");
  EXPECT_THAT(error_from([] { return preprocess("#define H(a) # ## a\nH(define) A 1"); }),
              StartsWith("main.fsh:2:1: error: '#' cannot appear"));
}

TEST(Preprocessor, CountsAllItsWork) {
  const ScopedLimit tokens(Limit::ShaderTokens, 10'000);
  for (const std::string& body : {repeat("## ", 1000), repeat("name", 8000)}) {
    EXPECT_THAT(
        error_from([&] { return preprocess("#define M " + body + "\n" + repeat("M ", 20)); }),
        HasSubstr("shader-tokens"));
  }
}

TEST(Preprocessor, ChoosesBranches) {
  EXPECT_EQ(
      preprocess(
          "#define N 3\n#if N * 2 + 1 == 7 && !defined(M) && UNSET == 0\na\n#elif 1\nb\n#endif"),
      "a");
  EXPECT_EQ(
      preprocess(
          "#if 0\n#if 1.5 $\n'\n#else\na\n#endif\n#elif 0x10 >> 4 == 01\nb\n#else\nc\n#endif"),
      "b");
}

TEST(Preprocessor, ShowsTheDeclaredVersionAndNoSpirv) {
  EXPECT_EQ(
      preprocess("#version 150\n__VERSION__ GL_SPIRV GL_core_profile GL_ARB_gpu_shader5 __LINE__"),
      "150 GL_SPIRV 1 1 2");
}

TEST(Preprocessor, NamesItsFaults) {
  const auto error = [](std::string_view text) {
    return error_from([&] { return preprocess(text); });
  };
  EXPECT_THAT(error("\n#ifdef A\n"),
              StartsWith("main.fsh:2: error: this conditional has no #endif"));
  EXPECT_THAT(error("#endif"), HasSubstr("belongs to no #if"));
  EXPECT_THAT(error("#if 0.5 > 0\n#endif"), HasSubstr("cannot take '0.5'"));
  EXPECT_THAT(error("#define F(a) a\nF(1, 2)"),
              StartsWith("main.fsh:2:1: error: the macro 'F' takes 1"));
  EXPECT_THAT(error("#define F(a b) a"), HasSubstr("malformed"));
  EXPECT_THAT(error("#error caf\xe9"), HasSubstr("#error caf\\xe9"));
  EXPECT_THAT(error("#version 150\n#version 330"),
              HasSubstr(":2: error: this is the shader's second"));
  EXPECT_THAT(error("#version 151"), HasSubstr("no version of GLSL"));
  EXPECT_THAT(error("#include <a>"), HasSubstr("#moj_import"));
#include <atomic>
#include <ctime>
  EXPECT_THAT(error("#extension GL_MC_moj_import : require"),
              HasSubstr("no driver has the extension GL_MC_moj_import"));
  EXPECT_THAT(error("a\n /* b"), StartsWith("main.fsh:2:2: error: this comment never ends"));
}

TEST(Compile, FilesAsEditorsSaveThemGiveTheSameWords) {
  const auto words = [](std::string_view start, std::string_view comment, std::string_view end) {
    return compile_to_spirv(
        fragment_of(
            fmt::format("{0}#version 430{2}out vec4 c; //{1}{2}void main() {{{2}c = vec4(1); }}",
                        start, comment, end)),
        Stage::Fragment);
  };
  const auto clean = words("", "", "\n");
  EXPECT_EQ(words("\xef\xbb\xbf", "caf\xe9", "\r\n"), clean);
  EXPECT_EQ(words("", "Shift-JIS \x95\x5c", "\r"), clean);
}

TEST(Compile, NamesCharactersThatLookRight) {
  EXPECT_THAT(error_of("#version 150\nint\xc2\xa0x;"),
              StartsWith("main.fsh:2:4: error: a no-break space (U+00A0)"));
  EXPECT_THAT(error_of("#version 150\n/* a\n */ \xe2\x80\x9c"),
              StartsWith("main.fsh:3:5: error: a smart quote (U+201C)"));
  EXPECT_THAT(error_of(std::string_view("\xff\xfe#\0v\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of(""), StartsWith("main.fsh: error: the shader has no main function"));
}

TEST(Compile, ColumnsCountTheCharactersOfTheAuthorsOwnLine) {
  EXPECT_THAT(error_of("#version 150\n/* éé */ x\u00a0"), StartsWith("main.fsh:2:11:"));
  EXPECT_THAT(error_of("#version 150\nfloat f = 1.0 +\\\n2.0\u00a0;"), StartsWith("main.fsh:3:4:"));
}

TEST(Compile, QuotesNoBytesThatAreNotUtf8) {
  // Half of a surrogate pair, and a slash in two bytes.
  EXPECT_THAT(error_of("#version 150\n\xed\xa0\x80"), HasSubstr("byte 0xED cannot"));
  EXPECT_THAT(error_of("#error \xc0\xaf"), HasSubstr("#error \\xc0\\xaf"));
}

TEST(Compile, AcceptsEveryVersion) {
  for (const int version : {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}) {
    EXPECT_EQ(
        error_of(fmt::format("#version {}\nvoid main() {{ gl_FragColor = vec4(1); }}", version)),
        "no error");
  }
  EXPECT_EQ(
      error_of("#version 300 es\nprecision highp float; out vec4 c; void main() { c = vec4(1); }"),
      "no error");
}

TEST(Compile, AcceptsWhatDriversAccept) {
  const std::vector<std::pair<std::string_view, std::string_view>> stages{
      {"float f;\n#extension GL_ARB_texture_query_lod : enable\nuniform sampler2D s;",
       "c.xy = textureQueryLOD(s, c.xy);"},
      {"struct sample { float patch, buffer; }; uniform sample precise;",
       "sample s = precise; c.x = s.patch;"},
      {"float inverse(float x) { return 1.0 / x; } vec3 min3(vec3 v) { return v; }",
       "c.x = inverse(2.0); c.y = inverse(mat2(2))[0].x;"},
      {"int findMSB(float x) { return 1; } float ldexp(float a, float b) { return a; }",
       "c.x = ldexp(1.0, findMSB(2));"},
      {"layout(packed) uniform A { float a; }; layout(shared) uniform B { bool b; };",
       "c.x = b ? a : 0.0;"},
      {"uniform sampler3D unused; uniform float spare[400000];", "c = vec4(0);"},
      {"uniform sampler2DShadow s; const float f(void) { return 1.0; }",
       "c = shadow2D(s, vec3(f()));"},
      {"const float t[2] = float[](1, 2);",
       "float indexable[2] = t; indexable[0] = 3.0; c.x = indexable[int(c.y)];"},
      {"float GL_SPIRV, ingot_x, x;", "c.x = GL_SPIRV + ingot_x + x; uint u = 1; u &= 3;"}};
  for (const auto& [declarations, body] : stages) {
    EXPECT_EQ(error_of(stage_of(declarations, body, 150)), "no error") << declarations;
  }
}

TEST(Compile, ErrorsPointThroughImports) {
  const std::string error = error_of(R"(#version 150
#line 1 1
float f() { return missing; }
#line 3 0
#if 0
#line 1 2
dead
#line 5 0
#endif
void main() { float sample = vec2(1); })");
  EXPECT_THAT(error, AllOf(StartsWith("first.glsl:1: error: 'missing': undeclared identifier\n"),
                           HasSubstr("\nmain.fsh:6: error: '=': cannot convert"),
                           HasSubstr("hint: check its spelling")));
  EXPECT_THAT(error_of("#version 150\n#line 7 2\nin int id;\n#line 3 0\nvoid main() {}"),
              AllOf(StartsWith("second.glsl:7:"), HasSubstr("`flat`")));
}

TEST(Compile, ListsTwentyErrors) {
  EXPECT_THAT(error_of(stage_of("", repeat("c = missing{0};\n", 30))),
              AllOf(HasSubstr("main.fsh:22: error: 'missing19'"), Not(HasSubstr("missing20"))));
}

TEST(Compile, ErrorsUseTheAuthorsNamesAndLines) {
  EXPECT_THAT(error_of(stage_of("", "c = sample;")), HasSubstr("'sample': undeclared"));
  EXPECT_THAT(error_of(stage_of("void f() {", "")),
              StartsWith("main.fsh:2:22: error: this '{' is never closed"));
  EXPECT_THAT(error_of(stage_of("void f();", "f();")),
              StartsWith("main.fsh:2: error: the function 'f' is called"));
  EXPECT_THAT(error_of(stage_of("", "") + "int x"),
              StartsWith("main.fsh:4:5: error: the shader ends"));
  EXPECT_THAT(error_of(stage_of("", ""), "#version 150\nint i = gl_VertexIndex; void main() {}"),
              AllOf(StartsWith("main.vsh:2:"), HasSubstr("gl_VertexID")));
}

TEST(Compile, NamesWhatIsNotSupported) {
  const auto refusal = [](std::string_view declarations, std::string_view body) {
    return error_of(stage_of(declarations, body, 430));
  };
  const auto on_line_3 = [](const char* part) {
    return AllOf(StartsWith("main.fsh:3:"), HasSubstr(part));
  };
  EXPECT_THAT(refusal("void g(); void f() { g(); }\nvoid g() { f(); }", "f();"),
              on_line_3("recursion: this calls 'f'"));
  EXPECT_THAT(refusal("", "double d = c.x; c.y = float(d);"), on_line_3("doubles"));
  EXPECT_THAT(refusal("uniform sampler3D s;", "c = texture(s, c.xyz);"),
              on_line_3("'s': this sampler"));
  EXPECT_THAT(refusal("buffer B { float b[]; };", "c.x = b[0];"), on_line_3("storage buffers"));
  EXPECT_THAT(refusal("", "c.x = gl_SampleID;"), on_line_3("'gl_SampleID'"));
  EXPECT_THAT(refusal("out int id;", "id = 1;"), on_line_3("holds integers"));
  EXPECT_THAT(refusal("layout(local_size_x = 8) in;", ""), StartsWith("main.fsh:2:"));
  EXPECT_THAT(error_of(stage_of("", ""), "#version 150\nvoid main() { gl_ClipDistance[0] = 1.0; }"),
              StartsWith("main.vsh:2: error: 'gl_ClipDistance'"));
}

TEST(Compile, NamesAnotherStageOrAMissingExtension) {
  EXPECT_THAT(error_of(plain_vertex), AllOf(HasSubstr("'gl_Position'"), HasSubstr("this stage")));
  EXPECT_THAT(error_of(stage_of("layout(triangles) in;", "")),
              HasSubstr("only vertex and fragment shaders"));
  for (const char* behavior : {"require", "enable"}) {
    EXPECT_THAT(
        error_of(stage_of(fmt::format("\n#extension GL_ARB_gpu_shader_int64 : {}", behavior),
                          "int64_t wide;")),
        HasSubstr("GL_ARB_gpu_shader_int64"));
  }
}

TEST(Compile, RepairsLeaveBracketsInPairs) {
  EXPECT_THAT(error_of(stage_of("", "do int x = f(((((;))))); while (false);")),
              StartsWith("main.fsh:3: error: syntax error"));
  EXPECT_EQ(error_of(stage_of("const int n[1] = int[](2); in vec4 gl_TexCoord[n[0]];", "")),
            "no error");
}

TEST(Compile, RefusesShadersPastTheLimits) {
  const std::vector<std::pair<std::string, std::string>> stages{
      {"\n#define M0 c\n" + repeat("#define M{1} M{0} M{0}\n", 40), "M40"},
      {"\n#define F(x) x\n", repeat("F(", 300) + "c" + repeat(")", 300) + ";"},
      {"", "c = " + repeat("(", 300) + "c" + repeat(")", 300) + ";"},
      {"", "c = c" + repeat(" + c", 5000) + ";"},
      {"", repeat("if (c.x > 0.0) c.y = 1.0;", 9000)},
      {"", repeat("if (c.x > 0.0) c.y = 1.0; else ", 3000) + ";"},
      {"float a[1000000000], b[1000000000];", "c.x = float(a == b);"},
      {"int t[] = int[](" + repeat("{0}, ", 40000) + "0);", ""},
      {"float a[200000], b[200000];", "c.x = a[0] + b[0];"},
      {"struct S0 { float a; };" + repeat("struct S{1} {{ S{0} a, b; }};", 40), ""},
      {"struct S0 { float a; }; const S0 s0 = S0(1.0);" +
           repeat("struct S{1} {{ S{0} a[2]; }}; const S{1} s{1} = S{1}(S{0}[](s{0}, s{0}));", 40),
       ""},
      {repeat("in float v{0};", 17000), ""},
      {"struct { float " + repeat("m{0},", 17000) + "last; } s;", ""},
      {"void f(" + repeat("int,", 17000) + "int) {}", ""},
      {"", "switch (int(c.x)) {" + repeat("case {0}:", 17000) + "break; }"},
      {repeat("void f{0}() {{}}", 9000), ""},
      {"void f0() { c.x += 1.0; }" + repeat("void f{1}() {{ f{0}(); f{0}(); }}", 40), "f40();"}};
  for (const auto& [declarations, body] : stages) {
    EXPECT_THAT(error_of(stage_of(declarations, body)), HasSubstr("limit"))
        << declarations.substr(0, 40) << body.substr(0, 40);
  }
}

TEST(Compile, AcceptsShadersAtTheLimits) {
  EXPECT_EQ(error_of(stage_of("", "c = c" + repeat(" + c", 4000) + ";")), "no error");
  EXPECT_EQ(error_of(stage_of("", repeat("if (c.x > 0.0) c.y = 1.0;", 8000))), "no error");
  EXPECT_EQ(error_of(stage_of("", repeat("if (c.x > 0.0) c.y = 1.0; else ", 1000) + ";")),
            "no error");
  EXPECT_EQ(error_of(stage_of("const int t[] = int[](" + repeat("-1, ", 20000) + "0);",
                              "c.x = t[int(c.y)];")),
            "no error");
}

TEST(Compile, GivesTheSameWordsOnAnyThreadAndUnderAnyFileName) {
  const std::string text = stage_of("uniform float u;", "c = vec4(sin(u));");
  const auto compile = [&](const std::string& file) {
    return std::async(std::launch::async, compile_to_spirv, ShaderSource{text, {file}},
                      Stage::Fragment);
  };
  auto first = compile("a.fsh");
  auto second = compile("b.fsh");
  EXPECT_EQ(first.get(), second.get());
}

TEST(Compile, AStepThatOutlastsTheBackstopIsReported) {
  static std::atomic<bool> is_reported;
  is_reported = false;
  set_overrun_handler([](const InputError& error) {
    EXPECT_THAT(error.what(), AllOf(StartsWith("slow.fsh: error"), HasSubstr("compile-seconds")));
    is_reported = true;
  });
  const ScopedLimit seconds(Limit::CompileSeconds, 1);
  const std::clock_t start = std::clock();
  const CompileWatch watch({"slow.fsh"});
  while (!is_reported && std::clock() - start < 10 * CLOCKS_PER_SEC) {
  }
  set_overrun_handler(nullptr);
  EXPECT_TRUE(is_reported);
}

TEST(Module, HoldsATableThatIsTooLongForOneInstruction) {
  const Module module =
      build(stage_of("const int t[] = int[](" + repeat("1,", 65535) + "7);", "c.x = t[int(c.y)];"))
          .fragment.module;
  const auto words = module.constant(module.globals().back().initializer);
  ASSERT_EQ(words.size(), 65536);
  EXPECT_EQ(words.back(), 7);
}

TEST(Module, IndexesConstantsWithoutCopyingThem) {
  const Module module =
      build(stage_of("const int t[3] = int[](4, 5, 6);", "c.x = t[int(c.y)]; c.z = t[int(c.w)];"))
          .fragment.module;
  EXPECT_THAT(module.entry().locals, testing::IsEmpty());
  ASSERT_EQ(std::ranges::count(module.globals(), Storage::Table, &Variable::storage), 1);
  const auto words = module.constant(module.globals().back().initializer);
  EXPECT_THAT(std::vector(words.begin(), words.end()), testing::ElementsAre(4, 5, 6));
}

TEST(Link, GivesChannelsOnlyToVaryingsThatAreRead) {
  const LinkedProgram program =
      build(stage_of("in vec4 a; flat in int b; noperspective in vec2 d;", "c.xy = d * b;"),
            "#version 150\nout vec4 a; noperspective out vec2 d; flat out int b; void main() { a = "
            "vec4(1); }");
  using enum Interpolation;
  EXPECT_THAT(program.interface.varyings, testing::ElementsAre(Flat, NoPerspective, NoPerspective));
  EXPECT_FALSE(program.interface.discards || program.interface.writes_depth ||
               program.fragment.module.takes_derivatives());
}

TEST(Link, NamesBothFilesOfAMismatch) {
  const std::string fragment = stage_of("in vec2 q;", "c.xy = q;");
  EXPECT_THAT(error_of(fragment, "#version 150\nout vec3 q; void main() {}"),
              HasSubstr("'q' is vec2 in main.fsh, but vec3 in main.vsh"));
}

TEST(Link, LeavesAnInputWithNoOutputUnbound) {
  const LinkedProgram program = build(stage_of("in vec2 q;", "c.xy = q;"));
  EXPECT_THAT(program.interface.varyings, testing::IsEmpty());
  EXPECT_THAT(program.fragment.inputs, testing::IsEmpty());
}

TEST(Link, SharesAUniformsInitialiserBetweenTheStages) {
  const LinkedProgram program = build(stage_of("uniform int n;", "c.x = n;"),
                                      "#version 150\nuniform int n = 7; void main() {}");
  EXPECT_THAT(uniform_words(program.fragment, {}), testing::ElementsAre(7));
}

TEST(Link, FallsBackOnExplicitLocations) {
  EXPECT_EQ(error_of(stage_of("layout(location = 2) in vec2 q;", "c.xy = q;"),
                     "#version 410\nlayout(location = 2) out vec2 p; void main() { p = vec2(1); }"),
            "no error");
}

}  // namespace
}  // namespace ingot::glsl
