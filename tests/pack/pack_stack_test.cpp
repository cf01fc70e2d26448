// Opening and stacking packs, and choosing the game and the effect for them.
#include "passes/pack/pack_stack.hpp"

#include "passes/pack/effects.hpp"
#include "passes/pack/launcher.hpp"
#include "tests/pack/packs_fixture.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

std::string chain_using(std::string_view vertex_shader) {
  return fmt::format(
      R"({{"passes": [{{"vertex_shader": "{}", "fragment_shader": "post/blit", "output": "main"}}]}})",
      vertex_shader);
}

TEST(Ids, AreCheckedAsTheGameChecksThem) {
  EXPECT_EQ(ResourceId::parse("post/blit").full_name(), "minecraft:post/blit");
  EXPECT_EQ(ResourceId::parse(":a").short_name(), "a");
  const auto error = [](const char* id) {
    return error_from([&] { return ResourceId::parse(id); });
  };
  EXPECT_THAT(error("My:Blur"), Says("lower case: 'my:blur'"));
  for (const char* id : {"", "a b", "a/b:c", "a:b:c", "c:\\x"}) {
    EXPECT_THAT(error(id), Says("valid"));
  }
  for (const char* id : {"../x", "..:x", "a:/etc/x", "a/.."}) {
    EXPECT_THAT(error(id), Says("outside"));
  }
}

TEST(GameVersions, AreFoundByNameOrFormat) {
  EXPECT_EQ(parse_game_version("1.21.8").pack_format, 64);
  EXPECT_EQ(parse_game_version("64").name, "1.21.7");
  EXPECT_EQ(parse_game_version("1.21.10").post_geometry, PostGeometry::Triangle);
  EXPECT_EQ(parse_game_version("97.1").name, "26.3");
  EXPECT_EQ(parse_game_version("26.1").pack_format, 84);
  EXPECT_THAT(error_from([] { return parse_game_version("1.15.2", {"s.json", 2}); }),
              Says("s.json:2: error: game version '1.15.2' is not supported", "1.16 to 26.3"));
  for (const char* unknown : {"26.4", "4", "98", "91.", ""})
    EXPECT_FALSE(find_game_version(unknown));
}

TEST(GameVersions, ASnapshotHasTheRulesOfItsFormat) {
  const GameVersion snapshot = parse_game_version("91");
  EXPECT_TRUE(snapshot.has_post_effect_command && !snapshot.has_layers);
  EXPECT_EQ(snapshot.dialect, GlslDialect::OpenGl);
  EXPECT_FALSE(parse_game_version("90").has_post_effect_command);
  EXPECT_EQ(parse_game_version("65.2").post_geometry, PostGeometry::Triangle);
}

TEST_F(Packs, OlderGamesKnowNeitherOverlaysNorFilters) {
  const fs::path top = pack({{"pack.mcmeta", R"({"pack": {"pack_format": 8},
      "overlays": {"entries": [{"directory": "over", "formats": [1, 99]}]},
      "filter": {"block": [{"path": "hidden"}]}})"},
                             {"assets/t/a", "plain"},
                             {"over/assets/t/a", "overlay"}},
                            "top");
  const fs::path low = pack({{"assets/t/hidden", ""}});
  const auto seen_by = [&](const char* game) {
    const PackStack packs({.packs = {top, low}, .game = parse_game_version(game)}, warn);
    return text_of(packs, "t:a") + (packs.origin_of({"t", "hidden"}) ? "" : ", filtered");
  };
  EXPECT_EQ(seen_by("1.18.2"), "plain");
  EXPECT_EQ(seen_by("1.20.1"), "plain, filtered");
  EXPECT_EQ(seen_by("1.20.2"), "overlay, filtered");
}

TEST_F(Packs, TheHintForABaseNamesTheLaunchersJars) {
  for (const char* jar : {"1.20.1/1.20.1.jar", "1.21.8/1.21.8.jar", "fabric/fabric.json"}) {
    folder.write(fs::path("game/versions") / jar, "");
  }
  const auto hint = [&](const char* game) {
    return base_jar_hint(parse_game_version(game), {folder / "absent", folder / "game"});
  };
  EXPECT_THAT(hint("1.20.1"), Says("--base \"", "1.20.1/1.20.1.jar\""));
  EXPECT_THAT(hint("1.21.7"), Says("1.21.8/1.21.8.jar\""));
  EXPECT_THAT(hint("26.1"), Says("26.1/26.1.jar", "versions has only '1.20.1' and '1.21.8'"));
}

TEST_F(Packs, TheFirstPackWinsAndTheStandInIsLast) {
  const fs::path top = pack({{"assets/t/a", "top"}}, "top 😀");
  const fs::path low = pack({{"assets/t/a", "low"},
                             {"assets/t/b", "low"},
                             {"assets/minecraft/shaders/post/blit.fsh", "own"}});
  const PackStack packs({.packs = {top, low}}, warn);
  EXPECT_EQ(text_of(packs, "t:a"), "top");
  EXPECT_EQ(text_of(packs, "t:b"), "low");
  EXPECT_EQ(text_of(packs, "shaders/post/blit.fsh"), "own");
  EXPECT_EQ(packs.origin_of({.path = "shaders/post/blit.vsh"}), Origin::StandIn);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Packs, TheLastMatchingOverlayWins) {
  const fs::path path = pack({{"pack.mcmeta", R"({
        "pack": {"pack_format": 63, "supported_formats": [63, 64], "min_format": 63, "max_format": [69]},
        "overlays": {"entries": [
          {"directory": "Wide", "formats": {"min_inclusive": 64, "max_inclusive": 99}},
          {"directory": "new", "formats": 64, "min_format": [69, 0], "max_format": 70},
          {"directory": "next", "min_format": [69, 1], "max_format": 70}]}})"},
                              {"assets/t/a", "base"},
                              {"Wide/assets/t/a", "wide"},
                              {"Wide/assets/t/b", "wide"},
                              {"new/assets/t/a", "new"},
                              {"next/assets/t/a", "next"}});
  const auto in = [&](const char* game) {
    return PackStack({.packs = {path}, .game = parse_game_version(game)}, warn);
  };
  EXPECT_EQ(text_of(in("1.21.6"), "t:a"), "base");
  EXPECT_EQ(text_of(in("1.21.8"), "t:a"), "new");
  EXPECT_EQ(text_of(in("1.21.10"), "t:a"), "new");
  EXPECT_EQ(text_of(in("1.21.10"), "t:b"), "wide");
  EXPECT_THAT(read_error(in("1.21.6"), "t:b"), Says("in an overlay", "--game 1.21.7"));
  EXPECT_THAT(in("1.21.6").overlays(), IsEmpty());
  EXPECT_THAT(in("1.21.8").overlays(), ElementsAre("Wide", "new"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Packs, AFilterHidesOnlyLowerPacksAndMixesItsEntries) {
  const fs::path top = pack({{"pack.mcmeta", R"({"pack": {"pack_format": 63}, "filter": {"block": [
                                {"namespace": "^t$", "path": "a\\d"},
                                {"namespace": "u", "path": "^b(?!2)."}]}})"},
                             {"assets/t/a1", "own"}},
                            "top");
  const fs::path low =
      pack({{"assets/t/xa2", ""}, {"assets/t/b1", ""}, {"assets/t/b2", "t"}, {"assets/v/b1", "v"}});
  const PackStack packs({.packs = {top, low}}, warn);
  EXPECT_EQ(text_of(packs, "t:a1") + text_of(packs, "t:b2") + text_of(packs, "v:b1"), "owntv");
  EXPECT_THAT(read_error(packs, "t:xa2"), Says("filter in", "top/pack.mcmeta"));
  EXPECT_THAT(read_error(packs, "t:b1"), Says("filter in"));
}

TEST_F(Packs, BadMetadataIsNamed) {
  const auto with = [&](const std::string& section) {
    return pack({{"pack.mcmeta", "{\"pack\": {\"pack_format\": 63},\n" + section + "}"}});
  };
  EXPECT_THAT(open_error(with(R"("filter": {"block": [{"path": "("}]})")),
              Says("pack.mcmeta:2:", "filter.block[0].path: bad regular expression"));
  EXPECT_THAT(open_error(with(R"("overlays": {"entries": [{"directory": "..", "formats": 63}]})")),
              Says("not a folder beside"));
  EXPECT_THAT(open_error(with(R"("overlays": {"entries": [{"directory": "a"}]})")),
              Says("names no formats"));
}

TEST_F(Packs, AMissingFileComesWithItsLikeliestFix) {
  const PackStack packs =
      open(pack({{"assets/t/shaders/Glow.fsh", ""}, {"assets/t/noise.png", ""}}));
  EXPECT_THAT(read_error(packs, "t:shaders/glow.fsh"),
              Says("user.json:7: error: no pack has assets/t/shaders/glow.fsh",
                   "rename assets/t/shaders/Glow.fsh"));
  EXPECT_THAT(read_error(packs, "t:nosie.png"), Says("did you mean assets/t/noise.png?"));
  EXPECT_THAT(read_error(packs, "t:noise.png.png"), Says("did you mean assets/t/noise.png?"));
  EXPECT_THAT(read_error(packs, "noise.png"), Says("did you mean assets/t/noise.png?"));
  EXPECT_THAT(read_error(packs, "textures/block/bedrock.png"), Says("--base", "1.21.6.jar"));
  EXPECT_THAT(read_error(PackStack({}, warn), "shaders/post/blit.vsh"),
              Says("game 1.21.10 has no such file", "minecraft:core/screenquad"));
}

TEST_F(Packs, TheGameIsTheOldestThatFitsThePack) {
  const auto game = [&](const std::string& metadata, const char* vertex_shader) {
    warnings.clear();
    const PackStack packs = open(pack(
        {{"pack.mcmeta", metadata}, {"assets/t/post_effect/a.json", chain_using(vertex_shader)}}));
    return packs.game().name;
  };
  EXPECT_EQ(game(mcmeta_for(64), "post/blit"), "1.21.7");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(game(mcmeta_for(46), "post/blit"), "1.21.5");
  EXPECT_THAT(warning_codes(), ElementsAre("pack-format"));
  EXPECT_EQ(game(mcmeta_for(63), "core/screenquad"), "1.21.9");
  EXPECT_EQ(game(R"({"pack": {"min_format": [65, 0], "max_format": 99}})", "post/blit"), "1.21.8");
  EXPECT_EQ(game(mcmeta_for(61), "post/blit"), "1.21.6");
  EXPECT_EQ(game(R"({"pack": {}})", "post/blit"), "1.21.8");
  EXPECT_EQ(game(mcmeta_for(120), "t:own"), "26.3");
  EXPECT_THAT(to_string(warnings.at(0)), Says("pack.mcmeta:1:", "newer than Ingot supports"));
  EXPECT_EQ(PackStack({}, warn).game().name, "1.21.10");
}

TEST_F(Packs, TheGameHasTheIncludesAndChainsThatThePackUses) {
  int count = 0;
  const auto game = [&](const std::string& metadata, const char* path, const char* text) {
    return open(pack({{"pack.mcmeta", metadata}, {fmt::format("assets/minecraft/{}", path), text}},
                     std::to_string(++count)))
        .game()
        .name;
  };
  const std::string undeclared = R"({"pack": {}})";
  EXPECT_EQ(game(mcmeta_for(69), "shaders/core/a.vsh", "#moj_import <chunksection.glsl>"),
            "1.21.11");
  EXPECT_EQ(game(mcmeta_for(91), "shaders/core/a.vsh", "#include <fog.glsl>"), "26.3");
  EXPECT_EQ(game(mcmeta_for(91), "shaders/core/a.vsh", "#moj_import <fog.glsl>"), "91");
  EXPECT_EQ(game(undeclared, "shaders/core/a.vsh", "uniform mat4 ProjMat;"), "1.21.5");
  EXPECT_EQ(game(undeclared, "shaders/post/a.json", R"({"passes": []})"), "1.21.1");
  EXPECT_EQ(game(mcmeta_for(18), "shaders/core/a.vsh", "d = fog_distance(p, FogShape);\r\n"),
            "1.20.5");
  EXPECT_EQ(game(mcmeta_for(18), "shaders/core/a.vsh", "d = fog_distance(m, p, FogShape);"),
            "1.20.2");
  EXPECT_EQ(game(mcmeta_for(3), "textures/a.png", ""), "1.16");
}

TEST_F(Packs, ASnapshotsJarGoesByItsFormat) {
  for (const char* format :
       {"58", R"({"resource": 58, "data": 74})", R"({"resource_major": 58})"}) {
    const std::string version = fmt::format(R"({{"id": "25w17a", "pack_version": {}}})", format);
    const fs::path jar =
        folder.write("client.jar", make_zip({{"version.json", version}, {"assets/t/a", ""}}));
    EXPECT_EQ(PackStack({.base = jar}, warn).game().name, "58");
  }
}

TEST_F(Packs, ABaseReplacesTheStandInAndBringsItsVersion) {
  const fs::path jar =
      folder.write("client.jar", make_zip({{"version.json", R"({"id": "1.21.8"})"},
                                           {"assets/minecraft/shaders/post/blit.fsh", "real"}}));
  const PackStack packs({.base = jar}, warn);
  EXPECT_EQ(packs.game().name, "1.21.8");
  EXPECT_EQ(packs.origin_of({.path = "shaders/post/blit.fsh"}), Origin::Base);
  EXPECT_EQ(packs.origin_of({.path = "shaders/post/blit.vsh"}), std::nullopt);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(PackStack({.base = jar, .game = parse_game_version("69")}, warn).game().name, "1.21.9");
  EXPECT_THAT(warning_codes(), ElementsAre("base-version"));
}

TEST_F(Packs, ABarePackShowsTheEffectThatTheGameWouldRun) {
  int count = 0;
  const auto effect = [&](const std::vector<std::string>& paths, const char* contents = "{}") {
    std::map<std::string, std::string> files;
    for (const std::string& path : paths) files["assets/" + path] = contents;
    const auto id = default_effect(open(pack(files, std::to_string(++count))));
    return id ? id->short_name() : "none";
  };
  EXPECT_EQ(effect({"minecraft/post_effect/blur.json", "minecraft/post_effect/transparency.json"}),
            "transparency");
  EXPECT_EQ(effect({"a/post_effect/a.json", "minecraft/post_effect/spider.json"}), "spider");
  EXPECT_EQ(effect({"t/post_effect/deep/a.json"}), "t:deep/a");
  EXPECT_EQ(effect({"minecraft/shaders/post/bits.fsh"}), "creeper");
  EXPECT_EQ(effect({"minecraft/textures/a.png", "minecraft/shaders/post/program.json"}), "none");
  EXPECT_EQ(
      effect({"t/post_effect/a.json", "t/post_effect/b.json", "minecraft/shaders/core/sky.fsh"}),
      "none");
  EXPECT_THAT(error_from([&] { return effect({"t/post_effect/a.json", "t/post_effect/b.json"}); }),
              Says("--effect: 't:a' and 't:b'"));
  EXPECT_EQ(effect({"minecraft/shaders/post/blur.json"}, R"({"passes": []})"), "none");
  EXPECT_EQ(warning_codes().back(), "chain-other-version");
}

TEST_F(Packs, AnUnknownEffectSuggestsAKnownOne) {
  const PackStack packs = open(pack({{"assets/t/post_effect/glow.json", "{}"}}));
  const auto error = [&](const char* id) {
    return error_from([&] { require_effect(packs, ResourceId::parse(id), {}); });
  };
  EXPECT_THAT(error("glow"), Says("did you mean 't:glow'?"));
  EXPECT_THAT(error("transparancy"), Says("did you mean 'transparency'?"));
  EXPECT_THAT(error("nothing_like_it"), Says("'blur', 'creeper'", "'t:glow'"));
}

}  // namespace
}  // namespace ingot
