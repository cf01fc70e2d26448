#include "tests/check/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

class Check : public PackFixture {
 protected:
  CheckResult result_of(const PackFiles& files, std::string_view game = "") {
    CheckOptions options{.pack = pack(files, fmt::format("pack{}", ++packs_)),
                         .claimed_games = game == "all"};
    if (!game.empty() && game != "all") options.games = {parse_game_version(game)};
    return check_pack(options);
  }

  std::vector<Finding> findings(const PackFiles& files, std::string_view game = "") {
    return result_of(files, game).findings;
  }

  std::vector<Finding> errors(const PackFiles& files, std::string_view game = "") {
    std::vector<Finding> found = findings(files, game);
    std::erase_if(found, [](const Finding& one) { return one.severity != Severity::Error; });
    return found;
  }

 private:
  int packs_ = 0;
};

const std::string core = "assets/minecraft/shaders/core/";

TEST_F(Check, TheRepositorysOwnPacksHaveNoFindings) {
  for (const char* name : {"bench/workloads", "data/keydisplay", "data/raycaster"}) {
    const CheckResult result = check_pack({.pack = source_folder() / name});
    EXPECT_THAT(result.findings, IsEmpty()) << name;
    EXPECT_GT(result.programs, 0U) << name;
  }
}

TEST_F(Check, AVaryingThatNoVertexStageWritesIsAnErrorIfItIsRead) {
  EXPECT_THAT(findings(one_pass(fragment_of("in vec2 q;", "q.xyxy"))),
              ElementsAre(testing::AllOf(testing::Field(&Finding::severity, Severity::Error),
                                         testing::Field(&Finding::message, Says("'q'", "a.vsh")))));
  EXPECT_THAT(findings(one_pass(fragment_of("in vec2 q;", "vec4(1)"))),
              ElementsAre(is_warning("a.fsh:2", "'q'", "a.vsh", "in vec2 q;")));
}

TEST_F(Check, AnErrorInAnIncludeIsAtItsOwnLine) {
  PackFiles files = one_pass(fragment_of("#moj_import <t:io.glsl>", "vec4(id)"));
  files["assets/t/shaders/include/io.glsl"] = "// Shared.\r\n\r\n\tin int id;\r\n";
  EXPECT_THAT(errors(files), ElementsAre(is_error("include/io.glsl:3", "flat", "3 | in int id;")));
}

TEST_F(Check, EveryDefineVariantIsCompiledAndTheFailingOnesAreNamed) {
  const PackFiles files{
      {core + "entity.fsh",
       fragment_of("#ifndef EMISSIVE\nvec4 lit() { return vec4(1); }\n#endif", "lit()")}};
  EXPECT_THAT(errors(files, "1.21.8"),
              ElementsAre(is_error("entity.fsh:6", "'lit'", "built with EMISSIVE", "eyes")));
}

TEST_F(Check, ALooseUniformOfAnOlderGameSaysWhatReplacedIt) {
  const PackFiles reads{{core + "gui.fsh", fragment_of("uniform vec4 FogColor;", "FogColor")}};
  EXPECT_THAT(errors(reads, "1.21.5"), IsEmpty());
  EXPECT_THAT(errors(reads, "1.21.6"), ElementsAre(is_error("gui.fsh:2", "block Fog", "fog.glsl")));

  const PackFiles clashes{
      {core + "gui.fsh",
       fragment_of("#moj_import <fog.glsl>\nuniform vec4 FogColor;", "FogColor")}};
  EXPECT_THAT(errors(clashes, "1.21.5"), IsEmpty());
  EXPECT_THAT(errors(clashes, "1.21.6"), Contains(is_error("gui.fsh:3", "block Fog")));

  const PackFiles never_runs{
      {core + "gui.fsh",
       fragment_of("uniform vec4 FogColor; vec4 unused() { return FogColor; }", "vec4(1)")}};
  EXPECT_THAT(errors(never_runs, "1.21.6"), IsEmpty());
}

TEST_F(Check, ABlockOrFunctionOfAnotherGameSaysWhatToUse) {
  const PackFiles block{
      {core + "gui.fsh",
       fragment_of("layout(std140) uniform Fog { vec4 FogColor; };", "FogColor")}};
  EXPECT_THAT(errors(block, "1.21.6"), IsEmpty());
  EXPECT_THAT(errors(block, "1.21.5"), ElementsAre(is_error("gui.fsh:2", "loose uniforms")));

  const PackFiles call{{core + "gui.fsh", fragment_of("#moj_import <fog.glsl>",
                                                      "linear_fog(vec4(1), 1., 2., 3., vec4(0))")}};
  EXPECT_THAT(errors(call, "1.21.5"), IsEmpty());
  EXPECT_THAT(errors(call, "1.21.6"), ElementsAre(is_error("gui.fsh:4", "apply_fog")));
}

TEST_F(Check, AVertexShaderThatTheGameDroppedSaysWhatReplacedIt) {
  PackFiles files = one_pass(fragment_of("", "vec4(1)"));
  files.erase("assets/t/shaders/a.vsh");
  files["assets/t/post_effect/e.json"] = R"({"passes": [{"fragment_shader": "t:a",
      "vertex_shader": "minecraft:post/blit", "output": "minecraft:main"}]})";
  EXPECT_THAT(errors(files, "1.21.5"), IsEmpty());
  EXPECT_THAT(errors(files, "1.21.10"), ElementsAre(is_error("e.json:2", "core/screenquad")));

  const PackFiles own_quad = one_pass(fragment_of("", "vec4(1)"), R"(#version 150
      in vec4 Position;
      void main() { gl_Position = Position; })");
  EXPECT_THAT(errors(own_quad, "1.21.8"), IsEmpty());
  EXPECT_THAT(errors(own_quad, "1.21.10"), ElementsAre(is_error("a.vsh:3", "core/screenquad")));
}

TEST_F(Check, TheVertexIndexMustBeSpeltAsItsVersionDoes) {
  const auto with_index = [](const std::string& name) {
    return one_pass("#version 450\nlayout(location = 0) out vec4 c; void main() { c = vec4(1); }",
                    "#version 450\nvoid main() { gl_Position = vec4(" + name + "); }");
  };
  EXPECT_THAT(errors(with_index("gl_VertexIndex"), "26.3"), IsEmpty());
  EXPECT_THAT(errors(with_index("gl_VertexID"), "1.21.8"), IsEmpty());
  EXPECT_THAT(errors(with_index("gl_VertexID"), "26.3"),
              ElementsAre(is_error("a.vsh:2", "gl_VertexIndex")));
  EXPECT_THAT(errors(with_index("gl_VertexIndex"), "1.21.8"),
              ElementsAre(is_error("a.vsh:2", "gl_VertexID")));
}

TEST_F(Check, OneRunFindsEveryFaultAndEachOnce) {
  PackFiles files = one_pass(fragment_of("float f() { return missing; }", "vec4(absent)"),
                             "#version 330\n#moj_import <t:gone.glsl>\nvoid main() {}");
  files["assets/t/post_effect/e.json"] = R"({"passes": [
      {"vertex_shader": "t:a", "fragment_shader": "t:a", "output": "main"},
      {"vertex_shader": "core/screenquad", "fragment_shader": "t:a", "output": "nowhere"},
      {"vertex_shader": "core/screenquad", "fragment_shader": "t:a", "output": "main"}]})";
  files["assets/t/post_effect/cut.json"] = "{\n";
  EXPECT_THAT(errors(files),
              UnorderedElementsAre(is_error("a.vsh:2", "gone.glsl"), is_error("a.fsh:2", "missing"),
                                   is_error("a.fsh:4", "absent"), is_error("e.json:3", "nowhere"),
                                   testing::Field(&Finding::code, "chain")));
}

TEST_F(Check, AnIncludeThatBreaksTheGamesOwnShadersIsBlamed) {
  const std::vector<Finding> found =
      errors({{"assets/minecraft/shaders/include/fog.glsl", "#version 150\n"}}, "1.21.8");
  EXPECT_THAT(found, Not(IsEmpty()));
  EXPECT_THAT(found, testing::Each(is_error("include/fog.glsl:0", "breaks the game's")));
}

TEST_F(Check, ASpareChainThatTheGameNeverStartsFailsNothing) {
  const std::string effects = "assets/minecraft/post_effect/";
  PackFiles files{{effects + "blur_old.json", R"({"passes": [{}]})"}};
  EXPECT_THAT(errors(files, "1.21.8"), Not(IsEmpty()));
  files[effects + "blur.json"] = "{}";
  EXPECT_THAT(findings(files, "1.21.8"), Contains(is_warning("blur_old.json:1", "[chain]")));
  EXPECT_THAT(errors(files, "1.21.8"), IsEmpty());
  EXPECT_THAT(errors(files, "26.3"), Not(IsEmpty()));
}

TEST_F(Check, AnOldPostShaderMayReadAVaryingThatTheGamesVertexStageLacks) {
  const PackFiles files{{"assets/minecraft/shaders/program/transparency.fsh",
                         fragment_of("flat in vec2 q;", "q.xyxy")}};
  EXPECT_THAT(errors(files, "1.20.1"), IsEmpty());
  EXPECT_THAT(findings(files, "1.20.1"),
              Contains(is_warning("transparency.fsh:2", "'q'", "macOS")));
}

TEST_F(Check, AStaleFormatNumberGivesWayToTheFogFunctionThatThePackCalls) {
  const auto game_for = [&](const std::string& call) {
    const CheckResult result = result_of(
        {{"pack.mcmeta", mcmeta_for(18)},
         {core + "position.fsh", fragment_of("#moj_import <fog.glsl>", "vec4(" + call + ")")}});
    EXPECT_TRUE(result.passed()) << findings_text(result.findings);
    return result.games.at(0);
  };
  EXPECT_EQ(game_for("fog_distance(mat4(1), vec3(1, 2, 3), 0)"), "1.20.2");
  EXPECT_EQ(game_for("fog_distance(vec3(1, 2, 3), 0)"), "1.20.5");
}

TEST_F(Check, AMissingImportIsAnErrorAndAMissingTextureOfTheGamesEffectIsNot) {
  EXPECT_THAT(errors(one_pass(fragment_of("#moj_import <fgo.glsl>", "vec4(1)"))),
              ElementsAre(is_error("a.fsh:2", "fog.glsl")));
  PackFiles files = one_pass(fragment_of("", "vec4(1)"));
  files["assets/minecraft/post_effect/blur.json"] = R"({"passes": [{"vertex_shader": "t:a",
      "fragment_shader": "t:a", "output": "main", "inputs": [
      {"sampler_name": "In", "location": "t:made", "width": 4, "height": 4}]}]})";
  EXPECT_THAT(findings(files), ElementsAre(is_warning("blur.json:3", "made.png", "magenta")));
}

TEST_F(Check, WhatOnlySomeDriversRefuseIsAWarning) {
  EXPECT_THAT(findings(one_pass(fragment_of(
                  "float f;\n#extension GL_ARB_shader_bit_encoding : enable", "vec4(1)"))),
              ElementsAre(is_warning("a.fsh:3", "#extension")));
}

TEST_F(Check, WhatIngotLacksOrCannotSeeIsNoError) {
  PackFiles files = one_pass(
      "#version 400\nout vec4 c; uniform sampler3D s;\n"
      "void main() { c = texture(s, vec3(0)); }");
  files["assets/t/post_effect/f.json"] = R"({"passes": [{"vertex_shader": "core/screenquad",
      "fragment_shader": "post/blit", "output": "main", "inputs": [
      {"sampler_name": "In", "location": "dither", "width": 4, "height": 4}]}]})";
  const CheckResult result = result_of(files);
  EXPECT_TRUE(result.passed()) << findings_text(result.findings);
}

TEST_F(Check, AnUnusedShaderFailsOnlyWhereTheGameReadsItsImports) {
  const PackFiles broken{{core + "entitty.fsh", "#version 150\nnonsense"}};
  EXPECT_THAT(findings(broken), ElementsAre(is_warning("entitty.fsh:0", "shader-unused")));
  const PackFiles imports{{core + "old.fsh", "#version 150\n#moj_import <t:gone.glsl>"}};
  EXPECT_THAT(errors(imports, "1.20.1"), IsEmpty());
  EXPECT_THAT(errors(imports, "1.21.8"), ElementsAre(is_error("old.fsh:2", "gone.glsl")));
}

TEST_F(Check, WhatAProgramReadsAndTheGameDoesNotGiveIsAWarning) {
  EXPECT_THAT(findings({{core + "gui.fsh", fragment_of("uniform sampler2D Sampler0;",
                                                       "texture(Sampler0, vec2(0))")}}),
              ElementsAre(is_warning("gui.fsh:2", "'Sampler0'")));

  PackFiles files =
      one_pass(fragment_of("layout(std140) uniform C { vec4 a; float b; };", "a * b"));
  files["assets/t/post_effect/e.json"] = R"({"passes": [{"vertex_shader": "t:a", "output": "main",
      "fragment_shader": "t:a", "uniforms": {"C": [{"type": "vec4", "value": [1, 1, 1, 1]}]}}]})";
  EXPECT_THAT(findings(files), ElementsAre(is_warning("a.fsh:2", "block-too-short", "'b'")));
}

TEST_F(Check, AllClaimedGamesShareTheirStagesAndAFindingNamesItsGames) {
  PackFiles files{
      {"pack.mcmeta",
       R"({"pack": {"description": "", "pack_format": 55, "supported_formats": [55, 64]}})"},
      {core + "gui.fsh", fragment_of("uniform vec4 ColorModulator;", "ColorModulator")}};
  const CheckResult result = result_of(files, "all");
  EXPECT_THAT(result.games, ElementsAre("1.21.5", "1.21.6", "1.21.7"));
  EXPECT_THAT(result.findings,
              ElementsAre(is_error("gui.fsh:2", "DynamicTransforms", "games: 1.21.6, 1.21.7")));
  // One fragment stage, and the game's vertex stage with and without blocks.
  EXPECT_EQ(result.stages, 3U);
}

TEST_F(Check, ResourcesThatTheGameReplacesByAPlaceholderAreWarnings) {
  const PackFiles files{
      {"assets/t/items/cut.json", "{\"model\" 1}"},
      {"assets/t/items/lost.json", R"({"model": {"type": "model", "model": "t:nothing"}})"},
      {"assets/t/items/vanilla.json", R"({"model": {"type": "model", "model": "item/mace"}})"},
      {"assets/t/items/open.json", R"({"model": {"type": "range_dispatch", "property": "count",
                                                 "entries": []}})"},
      {"assets/t/models/bare.json",
       R"({"parent": "builtin/generated", "textures": {"layer0": "t:item/gone"}})"},
      {"assets/t/font/f.json",
       R"({"providers": [{"type": "bitmap", "file": "t:f.png", "ascent": 1, "chars": ["a"]}]})"}};
  EXPECT_THAT(findings(files), UnorderedElementsAre(is_error("cut.json:1", "[item]"),
                                                    is_warning("lost.json:1", "nothing.json"),
                                                    is_warning("bare.json:1", "gone.png"),
                                                    is_warning("f.json:1", "f.png")));
}

TEST_F(Check, AZipGivesWhatItsFolderDoesAtAnyNumberOfThreads) {
  const PackFiles files = one_pass(fragment_of("in vec2 q; in vec2 r;", "q.xyxy + r.xyxy"));
  std::vector<ZipEntry> entries;
  for (const auto& [name, bytes] : files) entries.push_back({name, bytes});
  const std::filesystem::path path = folder / "same";
  const std::string from_folder =
      findings_json(check_pack({.pack = pack(files, "same"), .threads = 1}).findings);
  std::filesystem::remove_all(path);
  folder.write("same", make_zip(entries));
  EXPECT_THAT(from_folder, Says("'q'", "'r'", "vec2 q"));
  EXPECT_EQ(findings_json(check_pack({.pack = path, .threads = 0}).findings), from_folder);
}

}  // namespace
}  // namespace ingot
