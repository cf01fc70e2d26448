// The command as a user meets it: through a shell, in a folder of their own.
#include <nlohmann/json.hpp>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(Command, RendersTheLastFrameAndNamesTheGame) {
  const Outcome outcome = shell("ingot render pack --size 5x3 --frames 4 -o out/a.png");
  EXPECT_THAT(outcome, AllOf(exits(0), says("game 1.21.9")));
  EXPECT_THAT(outcome.out, IsEmpty());
  // Frame 3 at 60 frames a second is tick 1.
  EXPECT_EQ(picture("out/a.png").to_words(), std::vector(15, rgba(4, 1, 0, 255)));

  const Outcome report =
      shell("ingot render pack --target count --game 1.21.10 -o out/a.png --json");
  EXPECT_EQ(json::parse(report.out),
            R"({"game": "1.21.10", "size": [854, 480], "files": ["out/a.png"]})"_json);
  EXPECT_EQ(picture("out/a.png").to_words(), std::vector(2, rgba(1, 0, 0, 255)));
  EXPECT_THAT(outputs(), ElementsAre("a.png"));
}

TEST_F(Command, CopyGivesItsInputBackOnEveryCpuBackend) {
  write_png(folder / "in.png", pattern(19, 7));
  for (const char* options : {"", "--backend reference", "--shaders glsl --threads 3"}) {
    ASSERT_THAT(shell(fmt::format(R"(ingot render {} --effect bench:copy "$INGOT_WORKLOADS" \
                                     --input in.png -o out/a.png)",
                                  options)),
                exits(0));
    EXPECT_EQ(picture("out/a.png").to_words(), pattern(19, 7).to_words());
  }
}

TEST_F(Command, RepeatedEffectsRunInOrder) {
  ASSERT_THAT(
      shell("ingot render pack --effect test:count --effect invert --size 1x1 -o out/a.png"),
      exits(0));
  EXPECT_EQ(word_at(picture("out/a.png"), 0, 0), rgba(203, 204, 204, 255));
}

TEST_F(Command, WritesASequence) {
  ASSERT_THAT(shell("ingot render pack --size 2x2 --frames 3 --sequence -o out/f.png"), exits(0));
  ASSERT_THAT(outputs(), ElementsAre("f.0000.png", "f.0001.png", "f.0002.png"));
  EXPECT_EQ(word_at(picture("out/f.0001.png"), 0, 0), rgba(2, 0, 0, 255));
}

TEST_F(Command, WritesEveryPass) {
  write_png(folder / "in.png", pattern(2, 2));
  ASSERT_THAT(shell("ingot render pack --input in.png --frames 2 --passes -o out/p.png"), exits(0));
  ASSERT_THAT(outputs(), ElementsAre("p.00.main.png", "p.01.next.png", "p.02.count.png",
                                     "p.03.unused.png", "p.04.main.png"));
  EXPECT_EQ(picture("out/p.00.main.png").to_words(), pattern(2, 2).to_words());
  EXPECT_EQ(word_at(picture("out/p.03.unused.png"), 0, 0), rgba(0, 0, 255, 255));
  EXPECT_EQ(word_at(picture("out/p.04.main.png"), 0, 0), rgba(2, 0, 0, 255));
}

TEST_F(Command, TakesAnyPathInAnyLocale) {
  write_counter_pack(folder, "§b паке́т 🎨 [a,b]");
  folder.write("тест/é.json", R"({"packs": ["../§b паке́т 🎨 [a,b]"], "size": [2, 2]})");
  const Outcome outcome =
      shell("export LANG=C LC_ALL=C; ingot render тест/é.json -o 'out/絵 1.png' --json");
  ASSERT_THAT(outcome, exits(0));
  EXPECT_EQ(json::parse(outcome.out).at("files").at(0), "out/絵 1.png");
  EXPECT_EQ(word_at(picture("out/絵 1.png"), 1, 1), rgba(1, 0, 0, 255));

  const Outcome latin1 = shell("ingot render тест/é.json -o 'out/\xe9.png' --json");
  EXPECT_THAT(latin1, exits(0));
  EXPECT_TRUE(json::accept(latin1.out));

  write_scenario("[a,b].json");
  EXPECT_THAT(shell("cd out && ingot test --update '[a,b].json'"), exits(0));
}

TEST_F(Command, BadInputExitsTwoAndWritesNothing) {
  write_counter_pack(folder, "broken", "fragColor = missing;");
  write_counter_pack(folder, "endless", hang_in_third_frame);
  folder.write("bad.json", "{\n\"frames\": }");
  folder.write("photo.png", "\xff\xd8\xff\xe0 and more of a JPEG file");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"absent", "absent"},
      {"absent.json", "absent.json"},
      {"bad.json", "bad.json:2"},
      {"broken", "count.fsh:9"},
      {"endless --size 2x2 --frames 4 --sequence --limit loop=99", "count.fsh:9"},
      {"endless --size 2x2 --frames 3 --passes --limit loop=99", "count.fsh:9"},
      {"pack --target cuont", "did you mean"},
      {"pack --effect test:cuont", "did you mean"},
      {"pack --input photo.png", "JPEG"},
      {"pack --input ''", "--input"},
      {"pack --size 100", "1920x1080"},
      {"pack --size 99999x1", "16384"},
      {"pack --frames 0", "--frames"},
      {"pack --frames 1 --frames 2", "--frames"},
      {"pack --threads -1", "--threads"},
      {"pack --game 1.8", "1.16 to"},
      {"pack --base absent.jar", "absent.jar"},
      {"pack --backend metal", "'cpu', 'reference', 'gl' and 'vulkan'"},
      {"pack --device 0", "add --backend"},
      {"pack --backend gl --shaders native", "native"},
      {"pack --passes --sequence", "excludes"},
      {"pack --frobnicate", "ingot render --help"},
  };
  folder.write("out/a.png", "old");
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = shell("ingot render -o out/a.png --json " + arguments);
    EXPECT_THAT(outcome, AllOf(exits(2), says("error: "), says(message))) << arguments;
    EXPECT_THAT(outcome.out, IsEmpty()) << arguments;
    EXPECT_THAT(outputs(), ElementsAre("a.png")) << arguments;
    EXPECT_EQ(read_file(folder / "out/a.png"), "old") << arguments;
  }
}

TEST_F(Command, MissingDriverExitsThree) {
  const std::string without = "export VK_ICD_FILENAMES=absent __EGL_VENDOR_LIBRARY_FILENAMES=; ";
  EXPECT_THAT(shell(without + "ingot render pack --backend vulkan -o out/a.png"),
              AllOf(exits(3), says("mesa-vulkan-drivers")));
  EXPECT_THAT(shell(without + "ingot devices"), AllOf(exits(3), says("libegl-mesa0")));
  EXPECT_THAT(outputs(), IsEmpty());
}

TEST_F(Command, ListedDevicesCanBeChosen) {
  const json devices = json::parse(shell("ingot devices --json").out)["devices"];
  if (devices.empty()) GTEST_SKIP() << "no GPU driver is installed";
  write_scenario("a.json");
  for (const json& device : devices) {
    const std::string profile =
        "ingot profile out/a.json --backend " + device["backend"].get<std::string>() + " --device ";
    EXPECT_THAT(shell(profile + device["number"].dump()), AllOf(exits(0), prints(device["name"])));
    EXPECT_THAT(shell(profile + "absent"), AllOf(exits(3), says(device["name"])));
  }
}

TEST_F(Command, UnwritableOutputIsFoundBeforeTheRender) {
  write_counter_pack(folder, "endless", hang_in_third_frame);
  for (const char* output : {"absent/a.png", "out", "out/", "pack/pack.mcmeta/a.png",
                             "absent/a.png --sequence", "absent/a.png --passes"}) {
    EXPECT_THAT(shell(fmt::format("ingot render endless --size 2x2 --frames 3 -o {}", output)),
                AllOf(exits(2), says("cannot be written"), Not(says("count.fsh"))));
  }
  EXPECT_THAT(shell("ingot render pack --sequence -o out"), AllOf(exits(2), says(".png")));
  write_scenario("s.json");
  EXPECT_THAT(shell("ingot render out/s.json -o out/s.json"), AllOf(exits(2), says("source")));

  write_png(folder / "in.png", pattern(2, 2));
  for (const char* command : {"render", "inspect"}) {
    EXPECT_THAT(shell(fmt::format("ingot {} pack --input in.png -o ./in.png", command)),
                AllOf(exits(2), says("would replace the background")));
  }
  EXPECT_EQ(picture("in.png").to_words(), pattern(2, 2).to_words());
}

TEST_F(Command, FullDiskKeepsTheOldFile) {
  write_png(folder / "in.png", pattern(200, 200));
  folder.write("plain.json", "{}");
  folder.write("out/a.png", "old");
  EXPECT_THAT(shell("ulimit -f 1; ingot render plain.json --input in.png -o out/a.png"),
              AllOf(exits(2), says("make room")));
  EXPECT_THAT(outputs(), ElementsAre("a.png"));
  EXPECT_EQ(read_file(folder / "out/a.png"), "old");
}

TEST_F(Command, ClosedStreamsAreHandled) {
  EXPECT_THAT(shell("ingot profile pack --size 2x2 --json >&-"),
              AllOf(exits(2), says("cannot write to standard output")));
  // Descriptor 4 is a pipe whose only reader has gone.
  EXPECT_THAT(shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ingot --help >&4"),
              AllOf(exits(2), says("cannot write to standard output")));
  EXPECT_THAT(shell("ingot render pack --size 2x2 -o out/a.png >&- 2>&-"), exits(0));
  EXPECT_EQ(word_at(picture("out/a.png"), 0, 0), rgba(1, 0, 0, 255));
}

TEST_F(Command, GoldensGoFromMissingToAcceptedToBroken) {
  write_scenario("s.json", R"("frames": 2, "goldens": [{}, {"frame": 0, "target": "count"}])");
  EXPECT_THAT(shell("ingot test"), AllOf(exits(1), prints("missing"), prints("--update")));
  EXPECT_THAT(outputs(), ElementsAre("s.json"));

  EXPECT_THAT(shell("ingot test --update out"), AllOf(exits(0), prints("created")));
  ASSERT_THAT(outputs(), ElementsAre("s.count.0.png", "s.json", "s.main.1.png"));
  EXPECT_EQ(word_at(picture("out/s.main.1.png"), 3, 2), rgba(2, 0, 0, 255));
  EXPECT_THAT(
      shell("ingot test out/s.json --backend reference"),
      AllOf(exits(0), prints("PASS out/s.json (game 1.21.9)"), prints("1 passed, 0 failed")));

  write_counter_pack(folder, "pack", "if (count == 2) fragColor.b = 1.0 / 255.0;");
  EXPECT_THAT(shell("ingot test"), AllOf(exits(1), prints("12 of 12 pixels differ, by up to 1")));
  const json goldens =
      json::parse(shell("ingot test --update --json").out).at("scenarios").at(0).at("goldens");
  EXPECT_EQ(goldens.at(0).at("status"), "replaced");
  EXPECT_EQ(goldens.at(1).at("status"), "equal");
  EXPECT_THAT(shell("ingot test"), exits(0));
}

TEST_F(Command, FailedUpdateKeepsEveryGolden) {
  write_scenario("s.json", R"("goldens": [{"frame": 0}, {"frame": 2}])");
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  const std::string before = read_file(folder / "out/s.main.0.png");
  write_counter_pack(folder, "pack", std::string("fragColor.b = 1.0;") + hang_in_third_frame);
  EXPECT_THAT(shell("ingot test --update --limit loop=99"), AllOf(exits(2), says("count.fsh:9")));
  EXPECT_EQ(read_file(folder / "out/s.main.0.png"), before);
  EXPECT_THAT(outputs(), ElementsAre("s.json", "s.main.0.png", "s.main.2.png"));
}

TEST_F(Command, SuiteCarriesOnAfterFailures) {
  const std::string expect = R"("goldens": [], "expect": [{"frame": 2, "target": "count",
                                "at": [1, 0], "as": "int24", "equals": )";
  write_scenario("a.json", R"("frmaes": 2)");
  write_scenario("b.json", expect + "5}]");
  write_scenario("c.json", expect + "196608}]");
  EXPECT_THAT(shell("ingot test out/b.json out/c.json"),
              AllOf(exits(1), prints("b.json:2: in frame 2, texel (1, 0) of 'count' is 196608")));

  const Outcome outcome = shell("ingot test out --json");
  EXPECT_THAT(outcome, AllOf(exits(2), says("a.json:2:")));
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report.at("passed"), 1);
  EXPECT_EQ(report.at("failed"), 2);
  EXPECT_EQ(report.at("scenarios").at(0).at("error").at("line"), 2);
  EXPECT_EQ(report.at("scenarios").at(1).at("status"), "failed");
  EXPECT_EQ(report.at("scenarios").at(2).at("status"), "passed");
}

TEST_F(Command, SuiteNeverPassesByCheckingNothing) {
  EXPECT_THAT(shell("ingot test"), AllOf(exits(2), says("no scenario")));
  EXPECT_THAT(shell("ingot test pack"), AllOf(exits(2), says("no scenario")));
  EXPECT_THAT(shell("ingot test absent"), AllOf(exits(2), says("absent")));
  write_scenario("s.json", R"("goldens": [])");
  EXPECT_THAT(shell("ingot test"), AllOf(exits(2), says("checks nothing")));
  write_scenario("s.json", R"("goldens": [{"frame": 3}])");
  EXPECT_THAT(shell("ingot test --frames 2 --update"), AllOf(exits(2), says("no frame 3")));
}

TEST_F(Command, GoldensNeverShareAFile) {
  write_scenario("a.json", R"("goldens": [{}, {"frame": 0, "target": "minecraft:main"}])");
  EXPECT_THAT(shell("ingot test --update out/a.json"), AllOf(exits(2), says("is taken")));
  write_scenario("B.json");
  write_scenario("b.json");
  EXPECT_THAT(shell("ingot test --update out/B.json out/b.json"), AllOf(exits(2), says("B.json")));
  write_png(folder / "out/c.main.0.png", pattern(4, 3));
  write_scenario("c.json", R"("background": "c.main.0.png")");
  EXPECT_THAT(shell("ingot test --update out/c.json"), AllOf(exits(2), says("the background")));
  EXPECT_EQ(picture("out/c.main.0.png").to_words(), pattern(4, 3).to_words());
}

TEST_F(Command, DiffIsExact) {
  write_scenario("s.json");
  Texture image = Texture::from_words(Format::Rgba8, 4, 3, std::vector(12, rgba(2, 0, 0, 255)));
  write_png(folder / "same.png", image);
  image.writable_words().row(0)[1] = rgba(2, 0, 0, 254);
  write_png(folder / "other.png", image);

  EXPECT_THAT(shell("ingot diff same.png same.png"), exits(0));
  EXPECT_THAT(shell("ingot diff out/s.json same.png"), exits(0));
  EXPECT_THAT(shell("ingot diff same.png other.png"),
              AllOf(exits(1), prints("(1, 2) from the top")));
  EXPECT_THAT(shell("ingot diff pack same.png"), AllOf(exits(1), prints("sizes differ")));
  EXPECT_EQ(json::parse(shell("ingot diff out/s.json other.png --json").out).at("differing_pixels"),
            1);
  EXPECT_THAT(shell("ingot diff same.png absent.png"), AllOf(exits(2), says("absent.png")));
}

TEST_F(Command, ProfileCountsEachPass) {
  write_png(folder / "in.png", pattern(5, 3));
  const Outcome outcome = shell("ingot profile pack --input in.png --json");
  ASSERT_THAT(outcome, exits(0));
  const json report = json::parse(outcome.out);
  EXPECT_GT(report.at("first_frame_ms").get<double>(), 0);
  EXPECT_GT(report.at("frame_ms").get<double>(), 0);
  EXPECT_EQ(report.at("frames"), 12);
  std::vector<int> fragments;
  for (const json& pass : report.at("passes")) {
    EXPECT_TRUE(pass.at("ms").is_number());
    if (pass.at("name") != "background") fragments.push_back(pass.at("fragments"));
  }
  EXPECT_THAT(fragments, ElementsAre(15, 2, 15));

  EXPECT_THAT(shell("ingot profile pack --size 5x3 --frames 4"),
              AllOf(exits(0), prints("post/spread"), prints("median of 3")));
}

TEST_F(Command, BarePackRunsInTheWorld) {
  folder.write("plain/pack.mcmeta", R"({"pack": {"description": "", "pack_format": 64}})");
  folder.write("plain/assets/minecraft/shaders/post/invert.fsh", R"(#version 150
uniform sampler2D InSampler;
in vec2 texCoord;
out vec4 fragColor;
void main() { fragColor = texture(InSampler, texCoord).bgra; })");
  folder.write("world.json", R"({"game": "1.21.7"})");
  ASSERT_THAT(shell("ingot render plain --size 32x18 -o out/a.png &&"
                    "ingot render world.json --size 32x18 -o out/b.png"),
              AllOf(exits(0), says("effect minecraft:invert")));
  std::vector<std::uint32_t> swapped = picture("out/b.png").to_words();
  EXPECT_GT(std::set(swapped.begin(), swapped.end()).size(), 50U);
  for (std::uint32_t& word : swapped) {
    word = (word & 0xff00ff00U) | ((word & 0xffU) << 16U) | ((word >> 16U) & 0xffU);
  }
  EXPECT_EQ(picture("out/a.png").to_words(), swapped);
}

TEST_F(Command, InitWritesAScenarioThatPasses) {
  EXPECT_THAT(shell("ingot init pack --size 8x6 -o 'out/my test.json'"),
              AllOf(exits(0), prints("ingot test 'out/my test.json' --update")));
  EXPECT_THAT(shell("ingot test --update out && ingot test out"), exits(0));
  EXPECT_THAT(outputs(), ElementsAre("my test.count.1.png", "my test.json", "my test.main.1.png"));

  folder.write("scenario.json", "mine");
  EXPECT_THAT(shell("ingot init pack"), AllOf(exits(2), says("already exists")));
  EXPECT_EQ(read_file(folder / "scenario.json"), "mine");
  EXPECT_THAT(shell("ingot init absent -o new.json"), AllOf(exits(2), says("absent")));
  EXPECT_FALSE(fs::exists(folder / "new.json"));
}

TEST_F(Command, InitFindsAPacksItemsAndKeys) {
  fs::create_directory_symlink(source_folder() / "data/keydisplay", folder / "keys");
  ASSERT_THAT(shell("ingot init keys --size 64x48 -o out/s.json && ingot test --update"), exits(0));
  const json scenario = json::parse(read_file(folder / "out/s.json"));
  EXPECT_EQ(scenario.at("entities").at(0).at("item_model"), "keydisplay:markers");
  EXPECT_EQ(scenario.at("events").back().at("press").size(), 7U);
  // Row 1 of its state begins with the number of left clicks.
  EXPECT_EQ(word_at(picture("out/s.key_state.15.png"), 0, 1), rgba(0, 0, 2, 255));
}

TEST_F(Command, ResumesFromASavedState) {
  const std::string render = "ingot render pack --size 2x2 ";
  ASSERT_THAT(shell(render + "--frames 7 -o a.png --save-state seven"), exits(0));
  ASSERT_THAT(shell(render + "--load-state seven --frames 9 --sequence -o out/f.png"),
              AllOf(exits(0), says("from frame 7")));
  ASSERT_THAT(outputs(), ElementsAre("f.0007.png", "f.0008.png"));
  EXPECT_EQ(word_at(picture("out/f.0008.png"), 0, 0), rgba(9, 2, 0, 255));

  // In place, a frame at a time, it comes to the very file of one long run.
  const std::string step = render + "--load-state seven --save-state seven -o a.png";
  ASSERT_THAT(shell(step + "&&" + step + " --passes --backend reference"), exits(0));
  ASSERT_THAT(shell(render + "--frames 9 -o a.png --save-state nine"), exits(0));
  EXPECT_EQ(read_file(folder / "seven"), read_file(folder / "nine"));
  EXPECT_THAT(shell("ingot profile pack --size 2x2 --load-state nine --frames 13"),
              AllOf(exits(0), prints("median of 3")));
}

TEST_F(Command, BadSavedStateExitsTwoAndLosesNothing) {
  write_counter_pack(folder, "endless", hang_in_third_frame);
  ASSERT_THAT(shell("ingot render pack --size 2x2 --frames 2 -o a.png --save-state good"),
              exits(0));
  const std::string good = read_file(folder / "good");
  folder.write("voxel.json", R"({"voxel": {"size": 64, "landform": "flat"}})");
  folder.write("cut", good.substr(0, good.size() - 1));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"pack --load-state cut", "damaged"},
      {"pack --load-state a.png", "PNG"},
      {"pack --load-state absent", "absent"},
      {"pack --load-state good --effect invert", "another chain"},
      {"pack --load-state good --frames 2", "--frames 3"},
      {"voxel.json --save-state good", "no persistent target"},
      {"pack --save-state absent/s", "cannot be written"},
      {"pack --save-state out/a.png", "would replace"},
      {"endless --load-state good --save-state good --limit loop=99", "count.fsh:9"},
  };
  for (const auto& [arguments, message] : cases) {
    EXPECT_THAT(shell("ingot render --size 2x2 -o out/a.png " + arguments),
                AllOf(exits(2), says(message)));
    EXPECT_THAT(outputs(), IsEmpty()) << arguments;
    EXPECT_EQ(read_file(folder / "good"), good) << arguments;
  }
}

TEST_F(Command, StatesAreKeptLikeGoldens) {
  write_scenario("a.json", R"("goldens": [], "states": [{"frame": 4}])");
  write_scenario("b.json", R"("goldens": [], "load_state": "a.4.state",
                              "expect": [{"frame": 6, "at": [0, 0], "equals": [7, 2, 0]}])");
  EXPECT_THAT(shell("ingot test out/a.json"),
              AllOf(exits(1), prints("a.4.state"), prints("missing")));
  EXPECT_THAT(shell("ingot test --update && ingot test"), AllOf(exits(0), prints("2 passed")));
  write_counter_pack(folder, "pack", "if (count == 5) fragColor.b = 1.0;");
  EXPECT_THAT(shell("ingot test"), AllOf(exits(1), prints("differs, first at texel (0, 0)")));
}

TEST_F(Command, ListsVoxelRenderersByStageAndOrder) {
  const json opaque = json::parse(shell("ingot renderers --stage Opaque --json").out);
  EXPECT_EQ(opaque["renderers"].front(),
            json({{"name", "sky"}, {"stage", "Opaque"}, {"order", 0.1}}));
  EXPECT_EQ(opaque["stages"].size(), 1);

  folder.write("v.json", R"({"voxel": {"settings": {"transparency": false}}})");
  EXPECT_THAT(shell("ingot renderers v.json"),
              AllOf(exits(0), prints("clouds (the stage is off)"), prints("sky\n")));
  EXPECT_THAT(shell("ingot renderers --stage Opaqe"),
              AllOf(exits(2), says("did you mean 'Opaque'")));
  EXPECT_THAT(shell("ingot renderers pack"), AllOf(exits(2), says("not a voxel scenario")));
}

TEST_F(Command, ProfilesAVoxelScenarioByStage) {
  folder.write("v.json", R"({"size": [16, 9], "voxel": {"size": 64, "landform": "flat",
      "camera": {"pitch": 90}, "settings": {"shadow_quality": 0}}})");
  EXPECT_THAT(shell("ingot profile v.json --frames 2"), prints(" 4/4      TopSoil\n"));
  const json report = json::parse(shell("ingot profile v.json --frames 2 --json").out);
  const json& soil = report["stages"][1]["renderers"].back()["chunk_passes"][1];
  EXPECT_EQ(soil["name"], "TopSoil");
  EXPECT_EQ(soil["chunks_drawn"], 4);
  EXPECT_EQ(report["passes"][0]["renderer"], "liquid depth");

  folder.write("v.json", R"({"voxel": {"size": 4096}})");
  EXPECT_THAT(shell("ingot profile v.json"), AllOf(exits(2), says("past the limit")));
}

}  // namespace
}  // namespace ingot
