// --limit, bad numbers as options, and the command under a cap on its memory.
#include "tests/cli/command.hpp"

namespace ingot {
namespace {

TEST_F(Command, ListsLimitsAsTheyAreSet) {
  EXPECT_THAT(shell("ingot limits --limit file-bytes=3MiB --limit passes=77").out,
              testing::AllOf(testing::ContainsRegex("file-bytes +3 MiB +1 GiB"),
                             testing::ContainsRegex("\npasses +77 +65536")));
  EXPECT_THAT(shell("ingot limits --limit pases=2"), says("did you mean 'passes'?"));
  for (const std::string limit : {"passes", "passes=0", "passes=-1", "passes=1.5", "passes=1MiB",
                                  "passes=65537", "file-bytes=99999999999999GiB", "=1"}) {
    EXPECT_THAT(shell("ingot limits --limit " + limit), exits(2)) << limit;
  }
}

TEST_F(Command, NumbersOutOfRangeAreRefusedByOption) {
  write_scenario("s.json");
  for (const std::string option : {"--frames", "--threads", "--size"}) {
    for (const std::string value : {"0", "-1", "1.5", "NaN", "4294967297"}) {
      const std::string rest = option == "--size" ? "x2" : "";
      EXPECT_THAT(
          shell(fmt::format("ingot render out/s.json -o a.png {}={}{}", option, value, rest)),
          testing::AllOf(exits(2), says(option)));
    }
  }
}

TEST_F(Command, ACachedShaderIsHeldToThisRunsLimits) {
  write_scenario("s.json");
  const std::string line = "export INGOT_CACHE_DIR=cache; ingot render out/s.json -o a.png";
  EXPECT_THAT(shell(line), exits(0));
  EXPECT_THAT(shell(line + " --limit shader-tokens=20"), testing::AllOf(exits(2), says("tokens")));
}

TEST_F(Command, NamesFromAPackNeverLeaveTheOutputFolder) {
  folder.write("old/pack.mcmeta", R"({"pack": {"description": "", "pack_format": 15}})");
  folder.write("old/assets/minecraft/shaders/post/creeper.json", R"({"targets": ["../../\u00a0:*"],
      "passes": [{"name": "blit", "intarget": "minecraft:main", "outtarget": "../../\u00a0:*"}]})");
  folder.write("out/s.json", R"({"packs": ["../old"], "effects": ["creeper"], "world": false,
      "size": [2, 2], "goldens": [{"target": "../../\u00a0:*"}], "states": [{}]})");
  EXPECT_THAT(shell("ingot test out --update && ingot test out && "
                    "ingot render out/s.json --passes -o out/p.png"),
              exits(0));
  EXPECT_THAT(names_in(folder.path()), testing::ElementsAre("old", "out", "pack"));
  EXPECT_THAT(outputs(), testing::Each(testing::MatchesRegex("[a-z0-9._-]+")));
}

class CappedCommand : public Command {
 public:
  /// As on a machine of many cores, where each thread would get an arena of malloc's.
  Outcome within_mebibytes(int cap, const std::string& arguments) {
    return shell(
        fmt::format("ulimit -v {}; export GLIBC_TUNABLES=glibc.malloc.arena_max=512; ingot {}",
                    1024 * cap, arguments));
  }

  void SetUp() override {
    if (within_mebibytes(3906, "--version").status != 0) {
      GTEST_SKIP() << "a sanitizer or an emulator needs more address space";
    }
  }
};

TEST_F(CappedCommand, WorksWithManyThreads) {
  folder.write("v.json", R"({"size": [320, 180], "frames": 2,
                             "voxel": {"size": 128, "settings": {"shadow_map_side": 1024}}})");
  ASSERT_THAT(shell("ingot render v.json -o one.png --threads 1"), exits(0));
  for (const int threads : {64, 1024}) {
    EXPECT_THAT(
        within_mebibytes(3906, fmt::format("render v.json -o many.png --threads {}", threads)),
        exits(0));
    EXPECT_THAT(shell("ingot diff one.png many.png"), exits(0));
  }
}

TEST_F(CappedCommand, RefusesWhatIsPastALimitAndSaysWhenMemoryRunsOut) {
  write_scenario("s.json");
  const std::string line = "render out/s.json -o out/a.png --size 8192x8192";
  EXPECT_THAT(within_mebibytes(400, line + " --limit target-bytes=512MiB"),
              testing::AllOf(exits(2), says("past the limit of 512 MiB")));
  EXPECT_THAT(within_mebibytes(400, line), testing::AllOf(exits(2), says("out of memory")));
  EXPECT_THAT(outputs(), testing::ElementsAre("s.json"));
}

}  // namespace
}  // namespace ingot
