// The game's shader preprocessor.
#include <sstream>

#include "passes/pack/shader_preprocessor.hpp"
#include "tests/pack/fixtures.hpp"

namespace ingot {
namespace {

/// Each word that starts with '@', as "word file:line". It follows #line as a compiler does: not
/// in a comment, and not in the dead branch of `#if 0`.
std::vector<std::string> marks_in(const ShaderSource& source) {
  std::vector<std::string> marks;
  std::istringstream text(source.text);
  int line = 0;
  std::size_t file = 0;
  bool is_skipping = false;
  for (std::string row; std::getline(text, row);) {
    ++line;
    if (row == "#if 0" || row == "/*") is_skipping = true;
    if (row == "#else" || row == "#endif" || row == "*/") is_skipping = false;
    if (is_skipping) continue;
    if (row.starts_with("#line ")) {
      std::istringstream(row.substr(6)) >> line >> file;
      --line;
    } else if (row.starts_with('@')) {
      const std::string name = std::filesystem::path(source.files.at(file)).filename();
      marks.push_back(fmt::format("{} {}:{}", row.substr(1), name, line));
    }
  }
  return marks;
}

class Preprocessing : public PackFixture {
 protected:
  /// `others` are under assets/t/shaders.
  ShaderSource run(const std::string& root, const std::map<std::string, std::string>& others = {},
                   const ShaderDefines& defines = {}) {
    std::map<std::string, std::string> files{{"assets/t/shaders/post/main.fsh", root}};
    for (const auto& [path, text] : others) files["assets/t/shaders/" + path] = text;
    const PackStack packs({.packs = {pack(files)}}, warn);
    return preprocess_shader(packs, {"t", "shaders/post/main.fsh"}, defines, {}, warn);
  }
  std::vector<std::string> marks(const std::string& body,
                                 const std::map<std::string, std::string>& others = {}) {
    return marks_in(run("#version 330\n" + body, others));
  }
  std::string error(const std::string& root,
                    const std::map<std::string, std::string>& others = {}) {
    return error_from([&] { return run(root, others); });
  }
};

TEST_F(Preprocessing, LinesKeepTheirFileAndNumberThroughImports) {
  EXPECT_THAT(
      marks("@a\n#moj_import <t:x.glsl>\n#line 900 7\n@e",
            {{"include/x.glsl", "#version 330\n@b\n#moj_import <t:y.glsl> // why\n@d"},
             {"include/y.glsl", "\n\n@c\n"}}),
      ElementsAre("a main.fsh:2", "b x.glsl:2", "c y.glsl:3", "d x.glsl:4", "e main.fsh:5"));
}

TEST_F(Preprocessing, EachFileEntersOnceSoCyclesEnd) {
  EXPECT_THAT(marks("#moj_import <t:x.glsl>\n#moj_import \"../include/y.glsl\"\n@c",
                    {{"include/x.glsl", "#moj_import <t:y.glsl>\n@b"},
                     {"include/y.glsl", "#moj_import <t:x.glsl>\n@a"}}),
              ElementsAre("a y.glsl:2", "b x.glsl:2", "c main.fsh:4"));
}

TEST_F(Preprocessing, AnImportInADeadBranchIsSpentAndShiftsNoLine) {
  const std::map<std::string, std::string> x{{"include/x.glsl", "@x\n\n\n\n"}};
  EXPECT_THAT(
      marks("#if 0\n#moj_import <t:x.glsl>\n#else\n@a\n#moj_import <t:x.glsl>\n#endif\n@b", x),
      ElementsAre("a main.fsh:5", "b main.fsh:8"));
  EXPECT_THAT(marks("#if 0\n#moj_import <t:x.glsl>\n#endif\n@a", x), ElementsAre("a main.fsh:5"));
  EXPECT_THAT(marks("#if 0\n#moj_import nonsense\n#endif\n@a"), ElementsAre("a main.fsh:5"));
  EXPECT_THAT(error("#version 330\n#if 0\n#moj_import <t:gone.glsl>\n#endif"),
              Says("main.fsh:3: error: no pack has assets/t/shaders/include/gone.glsl"));
}

TEST_F(Preprocessing, OnlyAnImportThatStartsItsLineCounts) {
  const std::map<std::string, std::string> x{{"include/x.glsl", "@x"}};
  EXPECT_THAT(marks("// #moj_import <t:x.glsl>\n/* #moj_import <t:x.glsl> */", x), IsEmpty());
  EXPECT_THAT(marks("\t/* a */ # /* b */ moj_import<t:x.glsl>", x), ElementsAre("x x.glsl:1"));
  EXPECT_THAT(marks("/* a\nb */ #moj_import <t:x.glsl>", x), ElementsAre("x x.glsl:1"));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(marks("/*\n#moj_import <t:x.glsl>\n*/\n#moj_import <t:x.glsl>\n@a", x),
              ElementsAre("a main.fsh:6"));
  EXPECT_THAT(warning_codes(), ElementsAre("shader-import-in-comment"));
}

TEST_F(Preprocessing, QuotedImportsStartFromTheStagesFolder) {
  EXPECT_THAT(marks("#moj_import \"lib/a.glsl\"\n#moj_import <t:x.glsl>",
                    {{"post/lib/a.glsl", "#moj_import \"b.glsl\""},
                     {"post/lib/b.glsl", "@nested"},
                     {"include/x.glsl", "#moj_import \"c.glsl\""},
                     {"include/c.glsl", "@beside_include"},
                     {"post/c.glsl", "@beside_stage"}}),
              ElementsAre("nested b.glsl:1", "beside_stage c.glsl:1"));
}

TEST_F(Preprocessing, TheHighestVersionComesFirstAndThenTheDefines) {
  const ShaderSource source =
      run("/* Title */\n#version 150 core // old\n#moj_import <t:x.glsl>\n@a",
          {{"include/x.glsl", "#ifndef X\n#version 330\n#endif"}},
          {{"CUTOUT", "0.1"}, {"EMISSIVE", ""}});
  EXPECT_THAT(source.text,
              testing::StartsWith("#version 330 core\n#define CUTOUT 0.1\n#define EMISSIVE\n"));
  EXPECT_EQ(source.text.rfind("#version"), 0);
  EXPECT_THAT(marks_in(source), ElementsAre("a main.fsh:4"));
}

TEST_F(Preprocessing, HowAFileWasSavedChangesNothing) {
  const std::string root = "#version 330\n#moj_import <t:x.glsl>\n@a\n";
  const ShaderSource clean = run(root, {{"include/x.glsl", "#version 330\n@x\n"}});
  EXPECT_EQ(run("\xef\xbb\xbf#version 330\r\n#moj_import <t:x.glsl>\r\n@a",
                {{"include/x.glsl", "\xef\xbb\xbf#version 330\r@x\r"}}),
            clean);
  EXPECT_THAT(warning_codes(), ElementsAre("shader-byte-order-mark", "shader-byte-order-mark"));
}

TEST_F(Preprocessing, LegacyCommentsDoNotSwallowTheNextLine) {
  EXPECT_THAT(run("#version 420\n// \x95\x5c\n@a").text, Says("\x95\x5c \n@a"));
  EXPECT_THAT(run("#version 420\n// é\\\n@a").text, Says("é\\\n@a"));
}

TEST_F(Preprocessing, MistakesAreNamedAtTheirLine) {
  EXPECT_THAT(error(""), Says("main.fsh:1: error: is empty"));
  EXPECT_THAT(error("void main() {}"), Says("has no #version"));
  EXPECT_THAT(error("#version 330\n#version 330"), Says("main.fsh:2", "second time"));
  EXPECT_THAT(error("#define A\n#version 330"), Says("main.fsh:2", "too late"));
  EXPECT_THAT(error("#version 330\n#moj_import fog.glsl"), Says("main.fsh:2", "<namespace:name"));
  EXPECT_THAT(error("#version 330\n#moj_import <fog>"), Says("main.fsh:2", "whole name"));
  EXPECT_THAT(error("#version 330\n#moj_import \"../../x.glsl\""), Says("main.fsh:2", "outside"));
  EXPECT_THAT(error("#version 330\n#moj_import <../x.glsl>"), Says("main.fsh:2", "outside"));
  EXPECT_THAT(error("#version 330\n#moj_import\u00a0<fog.glsl>"),
              Says("main.fsh:2: error", "U+00A0 (a no-break space)"));
}

TEST_F(Preprocessing, AnImportThatIsUtf16OrHasTwoVersionsIsNamed) {
  const std::string root = "#version 330\n#moj_import <t:x.glsl>";
  EXPECT_THAT(error(root, {{"include/x.glsl", std::string("\xff\xfei\0n\0", 6)}}),
              Says("x.glsl:1", "UTF-16"));
  EXPECT_THAT(error(root, {{"include/x.glsl", "#version 330\n#version 330"}}),
              Says("x.glsl:2", "second time"));
}

TEST_F(Preprocessing, IncludesThatDoubleAtEachLevelEnd) {
  std::map<std::string, std::string> files{
      {"pack.mcmeta", mcmeta_for(97)},
      {"assets/t/shaders/main.fsh", "#version 330\n#include <t:0.glsl>"},
      {"assets/t/shaders/include/30.glsl", ""}};
  for (int i = 0; i < 30; ++i) {
    files[fmt::format("assets/t/shaders/include/{}.glsl", i)] =
        fmt::format("#include <t:{0}.glsl>\n#include <t:{0}.glsl>", i + 1);
  }
  const PackStack packs({.packs = {pack(files)}}, warn);
  EXPECT_THAT(
      error_from([&] { return preprocess_shader(packs, {"t", "shaders/main.fsh"}, {}, {}, warn); }),
      Says("main.fsh needs at least 4097 imports"));
}

TEST_F(Preprocessing, DepthAndSizeAreLimited) {
  std::map<std::string, std::string> files{{"include/33.glsl", "@deep"}};
  for (int i = 1; i < 33; ++i) {
    files[fmt::format("include/{}.glsl", i)] = fmt::format("#moj_import <t:{}.glsl>", i + 1);
  }
  EXPECT_THAT(marks("#moj_import <t:2.glsl>", files), ElementsAre("deep 33.glsl:1"));
  EXPECT_THAT(error("#version 330\n#moj_import <t:1.glsl>"), Says("32.glsl:1", "limit of 32"));
  const std::string half(4 * mebibyte, ' ');
  EXPECT_THAT(error("#version 330\n#moj_import <t:1.glsl>" + half, {{"include/1.glsl", half}}),
              Says("8 MiB"));
}

}  // namespace
}  // namespace ingot
