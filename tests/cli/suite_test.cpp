// `ingot test` on whole suites, its reports, and `ingot merge`.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Suite : public Command {
 public:
  void write_scenarios(std::initializer_list<const char*> names) {
    for (const char* name : names) write_scenario(std::string(name) + ".json");
  }

  std::vector<std::string> listed(const std::string& options) {
    return json::parse(shell("cd out && ingot test --list --json " + options).out).at("files");
  }
};

TEST_F(Suite, FiltersByPath) {
  write_scenarios({"hud", "sky/day", "sky/night", "[a]"});
  EXPECT_THAT(listed("--filter sky/"), ElementsAre("./sky/day.json", "./sky/night.json"));
  EXPECT_THAT(listed("--filter 's*n?ght' --filter hud"),
              ElementsAre("./hud.json", "./sky/night.json"));
  EXPECT_THAT(shell("ingot test --filter day --update out"), AllOf(exits(0), prints("1 passed")));
  EXPECT_THAT(shell("ingot test --filter day --filter dusk"),
              AllOf(exits(2), says("'dusk' matches no scenario")));
}

TEST_F(Suite, KeepsAGoldenForEachSize) {
  folder.write("out/s.json",
               R"({"packs": ["../pack"], "world": false, "sizes": [[4, 3], [5, 1]]})");
  ASSERT_THAT(shell("ingot test --update"),
              AllOf(exits(0), prints("s.json at 5x1"), prints("2 passed")));
  ASSERT_THAT(outputs(), ElementsAre("s.4x3.main.0.png", "s.5x1.main.0.png", "s.json"));
  EXPECT_EQ(picture("out/s.5x1.main.0.png").to_words(), std::vector(5, rgba(1, 0, 0, 255)));
  EXPECT_THAT(shell("ingot test --size 5x1"),
              AllOf(exits(0), prints("1 passed"), Not(prints("ORPHAN"))));
  EXPECT_THAT(shell("ingot test --size 6x6"), AllOf(exits(1), prints("s.6x6.main.0.png")));
  EXPECT_THAT(shell("ingot diff out/s.json out/s.4x3.main.0.png"), exits(0));

  write_scenario("s.json", R"("sizes": [[4, 3]])");
  EXPECT_THAT(shell("ingot test"), AllOf(exits(2), says("takes the place of 'size'")));
}

TEST_F(Suite, UpdateTouchesOnlyWhatChanged) {
  write_scenario("s.json", R"("goldens": [{"frame": 0}, {"frame": 1}])");
  ASSERT_THAT(shell("ingot test --update && touch -d 2001-01-01 out/*.png"), exits(0));
  const auto before = fs::last_write_time(folder / "out/s.main.0.png");
  write_counter_pack(folder, "pack", "if (count == 2) fragColor.b = 1.0;");
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  EXPECT_EQ(fs::last_write_time(folder / "out/s.main.0.png"), before);
  EXPECT_NE(fs::last_write_time(folder / "out/s.main.1.png"), before);
}

TEST_F(Suite, NeitherKeepsNorChecksAGoldenWithThePlaceholderTexture) {
  folder.write("blur/assets/minecraft/post_effect/blur.json", R"({"targets": {}, "passes": [{
    "vertex_shader": "post/blit", "fragment_shader": "post/blit", "output": "minecraft:main",
    "inputs": [{"sampler_name": "In", "location": "noise", "width": 2, "height": 2}],
    "uniforms": {"BlitConfig": [{"name": "ColorModulate", "type": "vec4", "value": [1, 1, 1, 1]}]}
  }]})");
  folder.write("out/s.json", R"({"packs": ["../blur"], "game": "1.21.6", "world": false,
                                 "size": [4, 3], "effects": ["blur"]})");
  const auto refuses = AllOf(exits(2), says("textures/effect/noise.png"), says("placeholder"));
  EXPECT_THAT(shell("ingot test --update"), refuses);
  EXPECT_THAT(outputs(), ElementsAre("s.json"));
  // Not even one that matches.
  ASSERT_THAT(shell("ingot render out/s.json -o out/s.main.0.png"),
              AllOf(exits(0), says("magenta and black")));
  EXPECT_THAT(shell("ingot test"), refuses);

  const fs::path textures = folder / "blur/assets/minecraft/textures/effect";
  fs::create_directories(textures);
  write_png(textures / "noise.png", pattern(2, 2));
  EXPECT_THAT(shell("ingot test --update"), AllOf(exits(0), prints("1 passed")));
}

TEST_F(Suite, ListsOrphansAndPrunesNothingElse) {
  write_scenario("kept.json",
                 R"("goldens": [{"frame": 0}, {"frame": 1}], "states": [{"frame": 1}])");
  write_scenarios({"gone", "old"});
  ASSERT_THAT(shell("ingot test --update && rm out/gone.json out/old.json"), exits(0));
  write_scenario("kept.json", R"("background": "old.main.1.png")");
  folder.write("out/photo.draft.2.png", "not Ingot's");
  write_png(folder / "out/frame.0001.png", pattern(2, 2));

  const Outcome listing = shell("ingot test out --json");
  EXPECT_THAT(listing, exits(0));
  EXPECT_EQ(json::parse(listing.out).at("orphans"),
            json({"out/gone.main.1.png", "out/kept.1.state", "out/kept.main.1.png"}));
  const std::set<std::string> all = outputs();
  for (const char* part : {"--filter kept", "--shard 1/2", "--frames 1", "out/kept.json"}) {
    EXPECT_THAT(shell(fmt::format("ingot test --prune {}", part)),
                AllOf(exits(2), says("full run")));
  }
  for (const char* members : {R"("frames": 2)", R"("frmaes": 2)"}) {
    write_scenario("renamed.json", members);
    EXPECT_THAT(shell("ingot test --prune; rm out/renamed.json"), says("nothing was pruned"));
  }
  EXPECT_EQ(outputs(), all);

  EXPECT_THAT(shell("ingot test --prune out"),
              AllOf(exits(0), prints("PRUNED out/gone.main.1.png")));
  EXPECT_THAT(outputs(), ElementsAre("frame.0001.png", "kept.json", "kept.main.0.png",
                                     "old.main.1.png", "photo.draft.2.png"));
}

TEST_F(Suite, ShardsShareTheScenariosOut) {
  write_scenarios({"a", "b", "c", "d", "e"});
  EXPECT_THAT(listed("--shard 1/2"), ElementsAre("./a.json", "./c.json", "./e.json"));
  EXPECT_THAT(listed("--shard 2/2"), ElementsAre("./b.json", "./d.json"));
  EXPECT_THAT(shell("ingot test --shard 6/6"), AllOf(exits(0), says("empty")));
  for (const char* bad : {"0/2", "3/2", "1", "1/0", "a/b", "1/2/3", "1/99999999999"}) {
    EXPECT_THAT(shell(fmt::format("ingot test --shard {}", bad)), AllOf(exits(2), says("I/N")));
  }
  write_scenario("A.json");
  EXPECT_THAT(shell("ingot test --shard 1/2"), AllOf(exits(2), says("is taken")));
}

TEST_F(Suite, MergesWholeSetsOfShards) {
  write_scenarios({"a", "b", "c"});
  ASSERT_THAT(shell("ingot test --update && rm out/b.main.1.png"), exits(0));
  // These land among the scenarios, and must not be taken for any.
  EXPECT_THAT(shell("ingot test --shard 1/2 --json > 1.json"), exits(0));
  EXPECT_THAT(shell("ingot test --shard 2/2 --report 2.html"), exits(1));

  EXPECT_THAT(shell("ingot merge 2.html 1.json --report all.json --report all.html"),
              AllOf(exits(1), prints("FAIL ./out/b.json"), prints("2 passed, 1 failed")));
  json merged = json::parse(read_file(folder / "all.json")).at("scenarios");
  json whole = json::parse(shell("ingot test --json").out).at("scenarios");
  for (json* scenarios : {&merged, &whole}) {
    for (json& scenario : *scenarios) scenario.erase("seconds");
  }
  EXPECT_EQ(merged, whole);
  EXPECT_THAT(read_file(folder / "all.html"), HasSubstr(R"("png":"iVBOR)"));

  EXPECT_THAT(shell("ingot merge 1.json"), AllOf(exits(2), says("shard 2/2"), says("missing")));
  EXPECT_THAT(shell("ingot merge 1.json 2.html 1.json"), AllOf(exits(2), says("twice")));
  folder.write("deep", std::string(100'000, '['));
  for (const char* bad : {"out/a.json", "cut", "deep", "out/a.main.1.png"}) {
    EXPECT_THAT(shell(fmt::format("head -c 200 1.json > cut; ingot merge {}", bad)),
                AllOf(exits(2), says("not a whole report")));
  }
}

TEST_F(Suite, ReportsKeepMarkupAsText) {
  write_scenarios({"passes"});
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  write_scenarios({"<b>\"&\x01\xff\xef\xbf\xbf</script>"});
  write_scenario("bad.json", R"("]]><": 1)");
  ASSERT_THAT(shell("ingot test out --report r.xml --report r.html --report r.json"), exits(2));

  const auto query = [&](const char* path) {
    return shell(fmt::format("xmllint --xpath '{}' r.xml", path));
  };
  EXPECT_THAT(query("concat(//@tests, //@failures, //@errors, count(//testcase))"), prints("3113"));
  EXPECT_THAT(query("string(//testcase[failure]/@name)"), prints(R"(out/<b>"&\x01\xFF)"));
  EXPECT_THAT(query("string(//error)"), prints("]]><"));
  EXPECT_EQ(json::parse(read_file(folder / "r.json")).at("failed"), 2);
  EXPECT_THAT(shell("grep -o '</script>' r.html | wc -l").out, "2\n");
}

TEST_F(Suite, BadReportIsRefusedBeforeTheRun) {
  write_scenarios({"s"});
  const std::string scenario = read_file(folder / "out/s.json");
  for (const auto& [file, message] :
       {std::pair{"r.txt", ".html"}, std::pair{"absent/r.xml", "folder"},
        std::pair{"out/s.json", "not a report"}}) {
    EXPECT_THAT(shell(fmt::format("ingot test --update --report {}", file)),
                AllOf(exits(2), says(message)));
  }
  EXPECT_THAT(outputs(), ElementsAre("s.json"));
  EXPECT_EQ(read_file(folder / "out/s.json"), scenario);
}

TEST_F(Suite, JudgesEachGpuBackend) {
  write_scenarios({"s"});
  EXPECT_THAT(shell("ingot test --backend gl"), AllOf(exits(1), prints("missing")));
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  for (const char* backend : {"gl", "vulkan"}) {
    const Outcome outcome = shell(fmt::format("ingot test --json --backend {}", backend));
    ASSERT_THAT(outcome, exits(0));
    const json scenario = json::parse(outcome.out).at("scenarios").at(0);
    EXPECT_TRUE(scenario.at("blame").is_null());
    EXPECT_EQ(scenario.at("passes").front().at("isolated"), true);
    EXPECT_EQ(scenario.at("passes").back().at("isolated"), false);
    EXPECT_EQ(scenario.at("passes").back().at("pixels").at("exact"), 12);
  }
}

TEST_F(Suite, BlamesThePassThatAGpuGetsWrong) {
  // Mesa defines this macro, and Ingot does not.
  write_counter_pack(folder, "pack",
                     "\n#ifdef GL_MESA_shader_integer_functions\nfragColor.b = 0.5;\n#endif");
  write_scenarios({"s"});
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  EXPECT_THAT(shell("ingot test --backend gl --device llvmpipe --report r.json"),
              AllOf(exits(1), prints("the first pass to diverge"), prints("post/count")));
  const json blame = json::parse(read_file(folder / "r.json")).at("scenarios").at(0).at("blame");
  EXPECT_THAT(blame.at("pass").get<std::string>(), HasSubstr("post/count"));
  EXPECT_EQ(blame.at("pixels").at("wrong"), 12);
}

TEST_F(Suite, CMakeRegistersEachScenario) {
  write_scenarios({"a b", "deep/c"});
  folder.write("CMakeLists.txt", fmt::format(R"(cmake_minimum_required(VERSION 3.25)
project(User NONE)
enable_testing()
include("{}/cmake/Scenarios.cmake")
ingot_add_scenario_tests(out PREFIX golden/ OPTIONS --threads 1 PROPERTIES LABELS pictures))",
                                             INGOT_SOURCE_DIR));
  ASSERT_THAT(
      shell(R"(ingot test --update && cmake -G Ninja -B build "-DINGOT_COMMAND=$INGOT_COMMAND")"),
      exits(0));
  const std::string run = "ctest --test-dir build -L pictures";
  EXPECT_THAT(shell(run),
              AllOf(exits(0), prints("golden/out/a b "), prints("0 tests failed out of 2")));
  write_scenarios({"new"});
  EXPECT_THAT(shell(run), prints("1 tests failed out of 3"));
  EXPECT_THAT(shell("rm -r out; ctest --test-dir build"),
              AllOf(Not(exits(0)), prints("scenarios_not_listed")));
}

using SlowSuite = Suite;

TEST_F(SlowSuite, ShowsProgressOnALongRun) {
  write_scenario("s.json", R"("frames": 1000000, "effects": ["test:count"])");
  EXPECT_THAT(shell(R"(timeout 5 "$INGOT_COMMAND" test out --size 2000x2000)"),
              says("[1/1] out/s.json: rendering frame "));
}

}  // namespace
}  // namespace ingot
